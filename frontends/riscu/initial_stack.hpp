#pragma once

#include "frontends/front_end.hpp"
#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

/// The stack that a program starts with.
struct InitialStack {
  Segment segment;  ///< From `sp` up: the pointers of `argv`, their strings, and what else the platform puts there.
  /// What a simulator passes in `a0` and `a1`.
  ir::Word argc = 0, argv = 0;
};

[[nodiscard]] InitialStack initial_stack(const Image& image, const Source& source);

}  // namespace brainscan::frontends::riscu

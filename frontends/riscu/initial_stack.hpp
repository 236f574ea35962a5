#pragma once

#include "frontends/front_end.hpp"
#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

/// The stack that a program starts with, from `sp` to the end of the address space: `argc`, the pointers of `argv`, an
/// empty environment, and the strings.
[[nodiscard]] Segment initial_stack(const Image& image, const Source& source);

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/c/lowering/emitter.hpp"

namespace brainscan::frontends::c {

/// Evaluates the arguments, and pushes the result.
void lower_intrinsic(Emitter& out, const Expression& call);

/// An edge that ends the program if `condition` holds. With a position, an exit code other than 0 is a fault there.
[[nodiscard]] ir::Edge exit_edge(Emitter& out, ir::Term code, ir::Position position,
                                 ir::Term condition = ir::Terms::yes);

}  // namespace brainscan::frontends::c

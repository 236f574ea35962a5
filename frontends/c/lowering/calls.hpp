#pragma once

#include "frontends/c/lowering/emitter.hpp"

namespace brainscan::frontends::c {

/// Evaluates the arguments, calls a procedure of the user's or inlines one of the library's, and pushes the result.
void lower_call(Emitter& out, const Expression& call, bool is_result_used);

}  // namespace brainscan::frontends::c

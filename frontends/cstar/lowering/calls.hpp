#pragma once

#include "frontends/cstar/lowering/emitter.hpp"

// Calls, of the program's procedures and of the built-in ones. Results come without their type.
namespace brainscan::frontends::cstar {

/// Takes the arguments off the stack.
Value lower_call(Emitter& out, const Callee& callee, std::size_t argument_count, const Instruction& call);

/// `var_start`, `var_arg` or `var_end`.
Value expand_macro(Emitter& out, Builtin macro, const Instruction& call, const Instruction& variable);

/// Checks the exit code, where `condition` holds, and gives the edge that ends the program there. It takes no step.
ir::Edge exit_edge(Emitter& out, ir::Term code, ir::Position position, ir::Term condition = ir::Terms::yes);

}  // namespace brainscan::frontends::cstar

#pragma once

#include "frontends/c/lowering/emitter.hpp"

namespace brainscan::frontends::c {

/// Pushes the expression's value, or its address if it is a place.
void evaluate(Emitter& out, const Expression& expression);
/// The same, taken from the stack.
[[nodiscard]] Value value_of(Emitter& out, const Expression& expression);

/// Evaluates it for its effects, and moves on by an edge that has the cost.
void discard(Emitter& out, const Expression& expression, ir::Term cost);

/// Evaluates a condition, and leaves by edges that have the cost.
void branch(Emitter& out, const Expression& condition, ir::LocationId then, ir::LocationId otherwise, ir::Term cost);

}  // namespace brainscan::frontends::c

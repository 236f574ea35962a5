#pragma once

#include "frontends/c/lowering/emitter.hpp"

// Integer operators, with their checks.
namespace brainscan::frontends::c {

[[nodiscard]] ir::Term lower_binary(Emitter& out, const Expression& binary, ir::Term left, ir::Term right);
[[nodiscard]] ir::Term lower_negation(Emitter& out, const Expression& negation, ir::Term operand);
/// Between any two scalar types.
[[nodiscard]] ir::Term converted(Emitter& out, const Value& value, const Type* from, const Type* to);

}  // namespace brainscan::frontends::c

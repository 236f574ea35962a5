#pragma once

#include "domains/intervals/interval_set.hpp"
#include "ir/op.hpp"

// The operators on interval sets, forwards and backwards. No width may exceed 64.
namespace brainscan::domains {

/// Holds the result for all operands in `a` and `b`, for each operator from `bit_and` to `sext`. An operator with one
/// operand ignores `b`.
[[nodiscard]] IntervalSet apply(const ir::Operation& operation, const IntervalSet& a, const IntervalSet& b);
/// For an operator for which `ir::is_binary` holds.
[[nodiscard]] IntervalSet apply(ir::Op op, const IntervalSet& a, const IntervalSet& b);
/// Each member plus `offset`, wrapping around.
[[nodiscard]] IntervalSet shifted(const IntervalSet& set, ir::Word offset);
/// The negative members, or the others.
[[nodiscard]] IntervalSet with_sign(const IntervalSet& set, bool is_negative);
[[nodiscard]] IntervalSet negated_if(bool negates, const IntervalSet& set);
/// Each member, cut or zero-extended.
[[nodiscard]] IntervalSet resized(const IntervalSet& set, ir::Width width);

[[nodiscard]] constexpr bool has_one_operand(ir::Op op) { return op >= ir::Op::bit_not && op <= ir::Op::sext; }

struct OperandSets {
  IntervalSet a;
  IntervalSet b;
};

/// Holds each pair of operands from `a` and `b` whose result is in `result`.
[[nodiscard]] OperandSets narrow_operands(const ir::Operation& operation, const IntervalSet& result,
                                          const IntervalSet& a, const IntervalSet& b);

}  // namespace brainscan::domains

#pragma once

#include <algorithm>
#include <array>

#include "frontends/c/syntax/token.hpp"
#include "ir/op.hpp"

// The binary operators: how they are written, how tightly they bind, and what they compute.
namespace brainscan::frontends::c {

enum class Operator : std::uint8_t {
  multiply,
  divide,
  remainder,
  add,
  subtract,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,
  less,
  greater,
  less_or_equal,
  greater_or_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
};

[[nodiscard]] constexpr bool is_comparison(Operator op) { return op >= Operator::less && op <= Operator::not_equal; }

// Precedences.
inline constexpr int of_comma = 1;
inline constexpr int of_assignment = 2;
inline constexpr int of_conditional = 3;
inline constexpr int of_logical_or = 4;
inline constexpr int of_prefix = 14;

struct BinaryOperator {
  ir::Word spelling;
  Operator op;
  int precedence;
  bool is_plain = false;  ///< Selfie has it.
};

inline constexpr std::array<BinaryOperator, 18> binary_operators{{
    {packed("+"), Operator::add, 12, true},
    {packed("-"), Operator::subtract, 12, true},
    {packed("*"), Operator::multiply, 13, true},
    {packed("/"), Operator::divide, 13, true},
    {packed("%"), Operator::remainder, 13, true},
    {packed("<<"), Operator::shift_left, 11},
    {packed(">>"), Operator::shift_right, 11},
    {packed("<"), Operator::less, 10, true},
    {packed(">"), Operator::greater, 10, true},
    {packed("<="), Operator::less_or_equal, 10, true},
    {packed(">="), Operator::greater_or_equal, 10, true},
    {packed("=="), Operator::equal, 9, true},
    {packed("!="), Operator::not_equal, 9, true},
    {packed("&"), Operator::bit_and, 8},
    {packed("^"), Operator::bit_xor, 7},
    {packed("|"), Operator::bit_or, 6},
    {packed("&&"), Operator::logical_and, 5},
    {packed("||"), Operator::logical_or, of_logical_or},
}};

/// Null if there is none.
[[nodiscard]] constexpr const BinaryOperator* operator_spelled(ir::Word spelling) {
  const auto* const found = std::ranges::find(binary_operators, spelling, &BinaryOperator::spelling);
  return found == binary_operators.end() ? nullptr : found;
}

/// The operator of terms, and whether to swap its operands and negate its result.
struct TermOperator {
  ir::Op op;
  bool is_swapped = false;
  bool is_negated = false;
};

[[nodiscard]] constexpr TermOperator term_operator(Operator op, bool is_signed) {
  using ir::Op;
  const Op less = is_signed ? Op::slt : Op::ult;
  switch (op) {
    case Operator::multiply: return {Op::mul};
    case Operator::divide: return {is_signed ? Op::sdiv : Op::udiv};
    case Operator::remainder: return {is_signed ? Op::srem : Op::urem};
    case Operator::add: return {Op::add};
    case Operator::subtract: return {Op::sub};
    case Operator::shift_left: return {Op::shl};
    case Operator::shift_right: return {is_signed ? Op::ashr : Op::lshr};
    case Operator::logical_and:
    case Operator::bit_and: return {Op::bit_and};
    case Operator::bit_xor: return {Op::bit_xor};
    case Operator::logical_or:
    case Operator::bit_or: return {Op::bit_or};
    case Operator::less: return {less};
    case Operator::greater: return {less, true};
    case Operator::less_or_equal: return {less, true, true};
    case Operator::greater_or_equal: return {less, false, true};
    default: return {Op::eq, false, op == Operator::not_equal};
  }
}

/// On words of `width` bits, wrapping around. Not for `&&` and `||`.
[[nodiscard]] constexpr ir::Word compute(Operator op, bool is_signed, ir::Word left, ir::Word right, ir::Width width) {
  const TermOperator term = term_operator(op, is_signed);
  return ir::apply(term.op, term.is_swapped ? right : left, term.is_swapped ? left : right, width) ^
         (term.is_negated ? 1U : 0U);
}

}  // namespace brainscan::frontends::c

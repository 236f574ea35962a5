#pragma once

#include <string_view>
#include <type_traits>

#include "ir/word.hpp"

namespace brainscan::ir {

/// The operators of terms, with the meaning that BTOR2 and SMT-LIB give them. A truth value is a bit-vector of width 1.
enum class Op : std::uint8_t {
  // Two operands, and a result of their width.
  bit_and,
  bit_or,
  bit_xor,
  add,
  sub,
  mul,
  udiv,
  urem,
  sdiv,
  srem,
  shl,
  lshr,
  ashr,
  // Two operands, and a truth value. Only `eq` takes arrays.
  eq,
  ult,
  slt,
  // The rest.
  concat,  ///< (high, low)
  bit_not,
  slice,
  zext,
  sext,
  ite,    ///< (condition, then, else), on bit-vectors or arrays
  read,   ///< (array, index)
  write,  ///< (array, index, element)
  fill,   ///< (element): the array that holds it everywhere
  constant,
  variable,
};

[[nodiscard]] constexpr bool is_comparison(Op op) { return op >= Op::eq && op <= Op::slt; }

/// True for the arithmetic, bitwise and comparison operators, whose two operands have one sort.
[[nodiscard]] constexpr bool is_binary(Op op) { return op <= Op::slt; }

[[nodiscard]] constexpr bool is_commutative(Op op) { return op <= Op::add || op == Op::mul || op == Op::eq; }

/// The operator's name in BTOR2, where it has one.
[[nodiscard]] std::string_view name(Op op);

/// The meaning of a binary operator on words of `width` bits. Division by zero gives all ones, and the dividend as
/// the remainder.
[[nodiscard, gnu::always_inline]] constexpr Word apply(Op op, Word a, Word b, Width width) {
  const Word mask = ~Word{0} >> (word_width - width);
  const auto is_negative = [&](Word word) { return (word & sign_bit(width)) != 0; };
  const auto negated_if = [&](bool negate, Word word) { return (negate ? -word : word) & mask; };
  const auto magnitude = [&](Word word) { return negated_if(is_negative(word), word); };
  switch (op) {
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::add: return (a + b) & mask;
    case Op::sub: return (a - b) & mask;
    case Op::mul: return (a * b) & mask;
    case Op::udiv: return b == 0 ? mask : a / b;
    case Op::urem: return b == 0 ? a : a % b;
    case Op::sdiv: return negated_if(is_negative(a) != is_negative(b), b == 0 ? mask : magnitude(a) / magnitude(b));
    case Op::srem: return b == 0 ? a : negated_if(is_negative(a), magnitude(a) % magnitude(b));
    case Op::shl: return b >= width ? 0 : (a << b) & mask;
    case Op::lshr: return b >= width ? 0 : a >> b;
    case Op::ashr: return static_cast<Word>(as_signed(a, width) >> (b >= width ? width - 1 : b)) & mask;
    case Op::eq: return a == b ? 1 : 0;
    case Op::ult: return a < b ? 1 : 0;
    case Op::slt: return as_signed(a, width) < as_signed(b, width) ? 1 : 0;
    default: return 0;
  }
}

/// An operator on bit-vectors with all that its meaning depends on, apart from its operands.
struct Operation {
  Op op = Op::constant;
  Width width = 0;          ///< Of the result.
  Width operand_width = 0;  ///< Of the first operand.
  Width low_bit = 0;        ///< Of a slice.
};

/// The meaning of every operator from `bit_and` to `ite`, where no width exceeds 64.
[[nodiscard, gnu::always_inline]] constexpr Word apply(const Operation& operation, Word a, Word b, Word c) {
  const Word mask = ~Word{0} >> (word_width - operation.width);
  switch (operation.op) {
    case Op::concat: return (a << (operation.width - operation.operand_width)) | b;
    case Op::bit_not: return ~a & mask;
    case Op::slice: return (a >> operation.low_bit) & mask;
    case Op::zext: return a;
    case Op::sext: return static_cast<Word>(as_signed(a, operation.operand_width)) & mask;
    case Op::ite: return a != 0 ? b : c;
    default: return apply(operation.op, a, b, operation.operand_width);
  }
}

/// The same meaning at any width, and much slower. An operand that the operator lacks is empty.
[[nodiscard]] Bits apply(const Operation& operation, const Bits& a, const Bits& b);

/// Calls `function` with `op` as a type, so that a loop inside it is compiled once for each operator.
template <Op Candidate = Op::bit_and, class Function>
constexpr void with_fixed_op(Op op, const Function& function) {
  if (op == Candidate) return function(std::integral_constant<Op, Candidate>{});
  if constexpr (Candidate != Op::ite) with_fixed_op<static_cast<Op>(static_cast<int>(Candidate) + 1)>(op, function);
}

}  // namespace brainscan::ir

#include "frontends/riscu/arithmetic.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Op;
using ir::Term;

/// Long multiplication on halves, since engines are much slower on terms wider than a word.
Term unsigned_high_half(ir::Terms& terms, Term a, Term b) {
  const ir::Width half = terms.width(a) / 2;
  const auto low = [&](Term word) { return terms.binary(Op::bit_and, word, ir::all_ones(half)); };
  const auto high = [&](Term word) { return terms.binary(Op::lshr, word, half); };
  const Term a_low = low(a), a_high = high(a), b_low = low(b), b_high = high(b);
  const Term carry = high(terms.mul(a_low, b_low));
  const Term first = terms.add(terms.mul(a_high, b_low), carry);
  const Term first_low = low(first), first_high = high(first);
  const Term second_high = high(terms.add(terms.mul(a_low, b_high), first_low));
  return terms.add(terms.add(terms.mul(a_high, b_high), first_high), second_high);
}

/// Read as signed, a negative factor is smaller by 2^width, which takes the other factor from the upper half.
Term high_half(ir::Terms& terms, unsigned signed_operands, Term a, Term b) {
  const auto if_negative = [&](Term factor, Term other) {
    return terms.bit_and(terms.binary(Op::ashr, factor, terms.width(factor) - 1), other);
  };
  Term result = unsigned_high_half(terms, a, b);
  if (signed_operands >= 1) result = terms.sub(result, if_negative(a, b));
  if (signed_operands >= 2) result = terms.sub(result, if_negative(b, a));
  return result;
}

Term operand(ir::Terms& terms, const Meaning& meaning, Term whole) {
  return meaning.bits != 0 ? terms.slice(whole, meaning.bits - 1, 0) : whole;
}

}  // namespace

Term result_of(ir::Terms& terms, const Meaning& meaning, Term a, Term b) {
  if (meaning.action == Action::multiply_high) return high_half(terms, meaning.signed_operands, a, b);
  const ir::Width width = terms.width(a);
  const Op op = meaning.op;
  a = operand(terms, meaning, a);
  b = operand(terms, meaning, b);
  if (op == Op::shl || op == Op::lshr || op == Op::ashr) b = terms.binary(Op::bit_and, b, terms.width(b) - 1);
  const Term result = terms.binary(op, a, b);
  if (terms.width(result) == width) return result;
  return ir::is_comparison(op) ? terms.zext(result, width) : terms.sext(result, width);
}

Term divides_by_zero(ir::Terms& terms, const Meaning& meaning, Term b) {
  const Op op = meaning.op;
  const bool divides = op == Op::udiv || op == Op::urem || op == Op::sdiv || op == Op::srem;
  return divides ? terms.eq(operand(terms, meaning, b), 0) : ir::Terms::no;
}

}  // namespace brainscan::frontends::riscu

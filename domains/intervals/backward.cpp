// What a result says about the operands that gave it.

#include "domains/intervals/arithmetic.hpp"

namespace brainscan::domains {
namespace {

using ir::all_ones;
using ir::Op;
using ir::Width;
using ir::Word;
using Set = IntervalSet;

OperandSets narrow_equal(bool holds, const Set& a, const Set& b) {
  if (holds) {
    const Set both = meet(a, b);
    return {both, both};
  }
  return {b.only_word() ? a.without(b.least()) : a, a.only_word() ? b.without(a.least()) : b};
}

OperandSets narrow_less(bool holds, const Set& a, const Set& b) {
  const Word top = all_ones(a.width());
  if (!holds) return {a.clamped(b.least(), top), b.clamped(0, a.greatest())};
  if (a.least() >= b.greatest()) return {Set::none(a.width()), Set::none(a.width())};
  return {a.clamped(0, b.greatest() - 1), b.clamped(a.least() + 1, top)};
}

OperandSets narrow_comparison(Op op, bool holds, const Set& a, const Set& b) {
  if (op == Op::eq) return narrow_equal(holds, a, b);
  if (op == Op::ult) return narrow_less(holds, a, b);
  const Word sign = ir::sign_bit(a.width());
  const OperandSets moved = narrow_less(holds, shifted(a, sign), shifted(b, sign));
  return {meet(a, shifted(moved.a, sign)), meet(b, shifted(moved.b, sign))};
}

/// The members of `a` that give one of `quotients` when divided by `divisor`.
Set dividends(const Set& a, Word divisor, const Set& quotients) {
  const Word top = all_ones(a.width());
  Set::Progressions parts;
  for (const Set::Progression& part : quotients.clamped(0, top / divisor).progressions()) {
    const Word last = part.last * divisor;
    parts.push_back({part.first * divisor, last + std::min(divisor - 1, top - last), 1});
  }
  return meet(a, Set::of(parts, a.width()));
}

/// The members of `a` that leave one of `remainders` when divided by `divisor`.
Set leaving(const Set& a, Word divisor, const Set& remainders) {
  const Width width = a.width();
  if (a.least() / divisor == a.greatest() / divisor) return meet(a, shifted(remainders, a.least() / divisor * divisor));
  if (const Set low = with_sign(a, false), high = with_sign(a, true);
      !low.is_empty() && !high.is_empty() && !remainders.only_word())
    return meet(a, join(leaving(low, divisor, remainders), leaving(high, divisor, remainders)));
  if (const std::optional rest = remainders.only_word())
    return meet(a, Set::of({{*rest, all_ones(width), divisor}}, width));
  return a;
}

/// Narrows the magnitudes of the negative members of `a` and of the others apart. `narrow` gets them with those of
/// `results`, for an operator whose result has the sign of `a`, or the other sign if `flips`.
template <class Narrow>
Set by_magnitudes(const Set& a, const Set& results, bool flips, const Narrow& narrow) {
  Set kept = Set::none(a.width());
  for (const bool is_negative : {false, true}) {
    const Set magnitudes = negated_if(is_negative, with_sign(a, is_negative));
    if (magnitudes.is_empty()) continue;
    kept = join(kept, negated_if(is_negative, narrow(magnitudes, negated_if(is_negative != flips, results))));
  }
  return meet(a, kept);
}

Set factors(const Set& a, Word other, const Set& products) {
  const Width width = a.width();
  if (other != 0 && a.greatest() <= all_ones(width) / other) {
    const Set multiples = meet(products, Set::of({{0, all_ones(width), other}}, width));
    return meet(a, apply(Op::udiv, multiples, Set::exactly(other, width)));
  }
  if (other % 2 == 0) return a;
  return meet(a, apply(Op::mul, products, Set::exactly(ir::inverse_of_odd(other) & all_ones(width), width)));
}

Set narrow_slice(const ir::Operation& operation, const Set& result, const Set& a) {
  const Width from = operation.operand_width;
  const Word unit = Word{1} << operation.low_bit;
  Set upper = apply(Op::udiv, a, Set::exactly(unit, from));
  const Set wanted = resized(result, from);
  upper = operation.width == from ? wanted : leaving(upper, Word{1} << operation.width, wanted);
  return unit == 1 ? meet(a, upper) : dividends(a, unit, upper);
}

/// The first operand, where the second is the one word `b`.
Set narrow_against_word(Op op, const Set& result, const Set& a, Word b) {
  const Width width = a.width();
  const bool is_negative = b >= ir::sign_bit(width);
  const Word magnitude = is_negative ? -b & all_ones(width) : b;
  switch (op) {
    case Op::mul:
      if (!is_negative && a.greatest() < ir::sign_bit(width)) return factors(a, b, result);
      return by_magnitudes(a, result, is_negative,
                           [&](const Set& x, const Set& z) { return factors(x, magnitude, z); });
    case Op::sdiv:
    case Op::srem:
      return by_magnitudes(a, result, is_negative && op == Op::sdiv, [&](const Set& x, const Set& z) {
        return narrow_against_word(op == Op::sdiv ? Op::udiv : Op::urem, z, x, magnitude);
      });
    case Op::shl: return b < width ? factors(a, Word{1} << b, result) : a;
    case Op::udiv: return b == 0 ? a : dividends(a, b, result);
    case Op::lshr: return b < width ? dividends(a, Word{1} << b, result) : a;
    case Op::urem: return b == 0 ? meet(a, result) : leaving(a, b, result);
    case Op::bit_and: return (b & (b + 1)) == 0 && b != all_ones(width) ? leaving(a, b + 1, result) : a;
    default: return a;
  }
}

OperandSets narrow_word_by_word(const ir::Operation& operation, const Set& result, const Set& a, const Set& b) {
  std::vector<Word> left;
  std::vector<Word> right;
  const std::vector<Word> candidates = b.words();
  for (const Word x : a.words()) {
    for (const Word y : candidates) {
      if (!result.contains(ir::apply(operation, x, y, 0))) continue;
      left.push_back(x);
      right.push_back(y);
    }
  }
  return {Set::of_words(std::move(left), a.width()), Set::of_words(std::move(right), b.width())};
}

OperandSets narrow_nonlinear(const ir::Operation& operation, const Set& result, Set a, Set b) {
  constexpr Word few_words = 4;
  if (a.size() <= few_words && b.size() <= few_words) return narrow_word_by_word(operation, result, a, b);
  const Op op = operation.op;
  if (b.only_word()) {
    a = narrow_against_word(op, result, a, b.least());
  } else if (a.only_word() && ir::is_commutative(op)) {
    b = narrow_against_word(op, result, b, a.least());
  }
  const Word top = all_ones(operation.width);
  if (op == Op::bit_and) return {a.clamped(result.least(), top), b.clamped(result.least(), top)};
  if (op == Op::bit_or) return {a.clamped(0, result.greatest()), b.clamped(0, result.greatest())};
  if (op == Op::mul && result.least() != 0) return {a.without(0), b.without(0)};
  return {a, b};
}

}  // namespace

OperandSets narrow_operands(const ir::Operation& operation, const Set& result, const Set& a, const Set& b) {
  const Op op = operation.op;
  if (result.is_empty() || a.is_empty() || (!has_one_operand(op) && b.is_empty())) {
    return {Set::none(a.width()), Set::none(b.width())};
  }
  if (ir::is_comparison(op))
    return result.only_word() ? narrow_comparison(op, result.least() != 0, a, b) : OperandSets{a, b};
  switch (op) {
    case Op::add: return {meet(a, apply(Op::sub, result, b)), meet(b, apply(Op::sub, result, a))};
    case Op::sub: return {meet(a, apply(Op::add, result, b)), meet(b, apply(Op::sub, a, result))};
    case Op::bit_xor: return {meet(a, apply(op, result, b)), meet(b, apply(op, result, a))};
    case Op::bit_not: return {meet(a, apply(operation, result, b)), b};
    case Op::zext: return {meet(a, resized(result.clamped(0, all_ones(a.width())), a.width())), b};
    case Op::sext: return {meet(a, resized(meet(result, apply(operation, a, b)), a.width())), b};
    case Op::slice: return {narrow_slice(operation, result, a), b};
    case Op::concat:
      return {meet(a, apply({Op::slice, a.width(), operation.width, b.width()}, result, {})),
              meet(b, resized(result, b.width()))};
    default: return narrow_nonlinear(operation, result, a, b);
  }
}

}  // namespace brainscan::domains

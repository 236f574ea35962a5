// Rules for and, or, xor and ite.

#include <algorithm>
#include <bit>

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {
namespace {

Op dual(Op op) { return op == Op::bit_and ? Op::bit_or : Op::bit_and; }

}  // namespace

Term Simplifier::and_or(Op op, Term a, Term b) {
  const bool is_and = op == Op::bit_and;
  if (a == b || is_all(b, is_and ? '1' : '0')) return a;
  if (is_all(b, is_and ? '0' : '1')) return b;
  if (are_opposite(a, b)) return is_and ? zero_like(a) : t_.ones(t_.width(a));
  if (const auto mask = t_.word(b)) {
    if (const auto inner = constant_operand(a, op))
      return t_.binary(op, arg(a, 0), is_and ? *inner & *mask : *inner | *mask);
    return is_and ? masked(a, *mask) : Term{};
  }
  if (const Term result = absorb(op, a, b)) return result;
  if (const Term result = absorb(op, b, a)) return result;
  if (!is(a, dual(op)) || !is(b, dual(op))) return {};
  // (p and c) or (p and not c) is p: the two sides of a branch meet again.
  for (const std::size_t i : {0, 1}) {
    for (const std::size_t j : {0, 1}) {
      if (arg(a, i) == arg(b, j) && are_opposite(arg(a, 1 - i), arg(b, 1 - j))) return arg(a, i);
    }
  }
  return {};
}

/// `a op compound`, where `a` or its negation is an operand of `compound`.
Term Simplifier::absorb(Op op, Term a, Term compound) {
  if (!is(compound, op) && !is(compound, dual(op))) return {};
  for (const std::size_t side : {0, 1}) {
    const Term part = arg(compound, side);
    if (part == a) return is(compound, op) ? compound : a;
    if (are_opposite(part, a)) return t_.binary(op, a, is(compound, op) ? part : arg(compound, 1 - side));
  }
  return {};
}

Term Simplifier::masked(Term a, Word mask) {
  const auto possible_bits = [&](Term term) {
    const Bounds& bounds = t_.bounds(term);
    return all_ones(static_cast<Width>(std::bit_width(bounds.greatest()))) & ~all_ones(bounds.trailing_zeros());
  };
  if ((possible_bits(a) & ~mask) == 0) return a;
  if ((possible_bits(a) & mask) == 0) return zero_like(a);
  if (std::has_single_bit(mask + 1))
    return t_.zext(t_.resize(a, static_cast<Width>(std::bit_width(mask))), t_.width(a));
  if (!is(a, Op::bit_or)) return {};
  // Storing a byte into a word first clears the byte that was stored there before.
  for (const std::size_t side : {0, 1}) {
    if ((possible_bits(arg(a, side)) & mask) == 0) return t_.binary(Op::bit_and, arg(a, 1 - side), mask);
  }
  return {};
}

Term Simplifier::exclusive_or(Term a, Term b) {
  if (a == b) return zero_like(a);
  if (is_zero(b)) return a;
  if (is_ones(b)) return t_.bit_not(a);
  if (are_opposite(a, b)) return t_.ones(t_.width(a));
  for (const auto& [plain, compound] : {std::pair{a, b}, std::pair{b, a}}) {
    if (!is(compound, Op::bit_xor)) continue;
    if (arg(compound, 0) == plain) return arg(compound, 1);
    if (arg(compound, 1) == plain) return arg(compound, 0);
  }
  return {};
}

Term Simplifier::choice(Term condition, Term then, Term otherwise) {
  if (is(condition, Op::bit_not)) return t_.ite(arg(condition, 0), otherwise, then);
  if (const Term result = nested_choice(condition, then, otherwise)) return result;
  if (is(condition, Op::eq) &&
      std::minmax(then, otherwise) == std::minmax(t_[condition].args[0], t_[condition].args[1])) {
    return otherwise;
  }
  if (!t_.sort(then).is_word()) return {};
  if (t_.width(then) == 1) return boolean_choice(condition, then, otherwise);
  if (t_.word(then) == 1 && is_zero(otherwise)) return t_.zext(condition, t_.width(then));
  if (is_zero(then) && t_.word(otherwise) == 1) return t_.zext(t_.bit_not(condition), t_.width(then));
  return choice_of_sums(condition, then, otherwise);
}

Term Simplifier::boolean_choice(Term condition, Term then, Term otherwise) {
  if (then == Terms::yes || then == condition) return t_.bit_or(condition, otherwise);
  if (otherwise == Terms::no || otherwise == condition) return t_.bit_and(condition, then);
  if (then == Terms::no) return t_.bit_and(t_.bit_not(condition), otherwise);
  if (otherwise == Terms::yes) return t_.bit_or(t_.bit_not(condition), then);
  return {};
}

Term Simplifier::nested_choice(Term condition, Term then, Term otherwise) {
  if (is(then, Op::ite)) {
    const auto [inner, x, y] = t_[then].args;
    if (inner == condition) return t_.ite(condition, x, otherwise);
    if (y == otherwise) return t_.ite(t_.bit_and(condition, inner), x, y);
  }
  if (is(otherwise, Op::ite)) {
    const auto [inner, x, y] = t_[otherwise].args;
    if (inner == condition) return t_.ite(condition, then, y);
    if (x == then) return t_.ite(t_.bit_or(condition, inner), x, y);
  }
  return {};
}

/// `ite(c, x + 1, x)` is `x + ite(c, 1, 0)`. Counters and step counts then grow by one small term for each branch.
Term Simplifier::choice_of_sums(Term condition, Term then, Term otherwise) {
  const Width width = t_.width(then);
  const Displaced x = t_.displaced(then);
  const Displaced y = t_.displaced(otherwise);
  if (!x.base || !y.base) return {};
  const auto factored = [&](Term common, Term then_part, Term otherwise_part) {
    const Word difference = x.offset - y.offset;
    const Term rest = t_.ite(condition, t_.add(then_part, difference), otherwise_part);
    return t_.add(t_.add(common, rest), y.offset);
  };
  const Term zero = t_.constant(0, width);
  if (x.base == y.base) return factored(x.base, zero, zero);
  for (const std::size_t side : {0, 1}) {
    if (is(x.base, Op::add) && arg(x.base, side) == y.base) return factored(y.base, arg(x.base, 1 - side), zero);
    if (is(y.base, Op::add) && arg(y.base, side) == x.base) return factored(x.base, zero, arg(y.base, 1 - side));
  }
  return {};
}

}  // namespace brainscan::ir

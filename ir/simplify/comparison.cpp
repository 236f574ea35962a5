// Rules for eq and ult on bit-vectors.

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {

Term Simplifier::equal(Term a, Term b) {
  if (a == b) return Terms::yes;
  if (are_opposite(a, b) || are_distinct(t_, a, b)) return Terms::no;
  if (!t_.sort(a).is_word()) return {};
  if (const auto word = t_.word(b)) return equal_to_word(a, *word);
  if (is(a, Op::zext) && is(b, Op::zext) && t_.sort(arg(a, 0)) == t_.sort(arg(b, 0)))
    return t_.eq(arg(a, 0), arg(b, 0));
  if (const Term difference = combine_like_parts(Op::sub, a, b)) return t_.eq(difference, 0);
  return {};
}

Term Simplifier::equal_to_word(Term a, Word word) {
  if (t_.width(a) == 1) return word == 1 ? a : t_.bit_not(a);
  const Term x = arg(a, 0);
  const Term y = arg(a, 1);
  const auto operand = y ? t_.word(y) : std::nullopt;
  switch (t_[a].op) {
    case Op::add: return operand ? t_.eq(x, word - *operand) : Term{};
    case Op::sub:
      if (is_zero(x)) return t_.eq(y, -word);
      return word == 0 ? t_.eq(x, y) : Term{};
    case Op::mul: return operand && *operand % 2 == 1 ? t_.eq(x, word * inverse_of_odd(*operand)) : Term{};
    case Op::bit_xor:
      if (operand) return t_.eq(x, word ^ *operand);
      return word == 0 ? t_.eq(x, y) : Term{};
    case Op::bit_not: return t_.eq(x, ~word);
    case Op::zext: return word <= all_ones(t_.width(x)) ? t_.eq(x, word) : Terms::no;
    case Op::ite: return compare_choice(Op::eq, a, word);
    default: return {};
  }
}

Term Simplifier::less(Term a, Term b) {
  if (a == b || is_zero(b)) return Terms::no;
  if (!t_.sort(a).is_word()) return {};
  if (const auto word = t_.word(a)) return is_ones(a) ? Terms::no : t_.bit_not(t_.ult(b, *word + 1));
  if (const auto word = t_.word(b)) {
    if (*word == 1) return t_.eq(a, 0);
    if (is(a, Op::zext) && *word <= all_ones(t_.width(arg(a, 0)))) return t_.ult(arg(a, 0), *word);
    return is(a, Op::ite) ? compare_choice(Op::ult, a, *word) : Term{};
  }
  if (is(a, Op::zext) && is(b, Op::zext) && t_.sort(arg(a, 0)) == t_.sort(arg(b, 0)))
    return t_.ult(arg(a, 0), arg(b, 0));
  const Displaced x = t_.displaced(a);
  const Displaced y = t_.displaced(b);
  if (x.base == y.base && std::max(x.offset, y.offset) <= all_ones(t_.width(a)) - t_.bounds(x.base).greatest()) {
    return x.offset < y.offset ? Terms::yes : Terms::no;
  }
  return {};
}

/// Moves a comparison into an `ite` if that settles one arm. Going into both arms could take exponential time.
Term Simplifier::compare_choice(Op op, Term a, Word word) {
  const auto [condition, then, otherwise] = t_[a].args;
  const auto is_settled = [&](Term arm) {
    return t_.is_constant(arm) ||
           apply({op, 1, t_.width(a)}, t_.bounds(arm), Bounds::exactly(word, t_.width(a)), {}).span == 0;
  };
  if (!is_settled(then) && !is_settled(otherwise)) return {};
  const Term if_then = t_.binary(op, then, word);
  const Term if_otherwise = t_.binary(op, otherwise, word);
  return t_.ite(condition, if_then, if_otherwise);
}

}  // namespace brainscan::ir

// Rules for slices, concatenations and extensions.

#include <bit>

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {

Term Simplifier::slice(Term a, Width high, Width low) {
  const Width width = high - low + 1;
  const Term x = arg(a, 0);
  const Term y = arg(a, 1);
  switch (t_[a].op) {
    case Op::slice: {
      const auto skipped = static_cast<Width>(t_[a].value);
      return t_.slice(x, high + skipped, low + skipped);
    }
    case Op::zext:
      if (low >= t_.width(x)) return t_.constant(0, width);
      return t_.zext(t_.slice(x, std::min(high, t_.width(x) - 1), low), width);
    case Op::sext: return t_.sext(t_.slice(x, std::min(high, t_.width(x) - 1), std::min(low, t_.width(x) - 1)), width);
    case Op::concat:
      if (high < t_.width(y)) return t_.slice(y, high, low);
      return low >= t_.width(y) ? t_.slice(x, high - t_.width(y), low - t_.width(y)) : Term{};
    default: return t_.sort(a).is_word() ? slice_of_arithmetic(a, high, low) : Term{};
  }
}

Term Simplifier::slice_of_arithmetic(Term a, Width high, Width low) {
  const Op op = t_[a].op;
  if (op != Op::add && op != Op::mul && op != Op::bit_or && op != Op::bit_and) return {};
  const Width width = high - low + 1;
  const auto [x, y, none] = t_[a].args;
  const auto operand = t_.word(y);
  if (op == Op::mul) {
    if (!operand || !std::has_single_bit(*operand)) return {};
    const auto shift = static_cast<Width>(std::countr_zero(*operand));
    return low >= shift ? t_.slice(x, high - shift, low - shift) : Term{};
  }
  if (op == Op::bit_and) {
    const Word kept = operand ? (*operand >> low) & all_ones(width) : 0;
    if (!operand || (kept != 0 && kept != all_ones(width))) return {};
    return kept == 0 ? t_.constant(0, width) : t_.slice(x, high, low);
  }
  // An offset of whole words moves out of an address and into the index. Nothing carries out of its zero bits.
  if (op == Op::add && operand && (*operand & all_ones(low)) == 0)
    return t_.add(t_.slice(x, high, low), *operand >> low);
  for (const auto& [kept, dropped] : {std::pair{x, y}, std::pair{y, x}}) {
    const Bounds& bounds = t_.bounds(dropped);
    if (bounds.trailing_zeros() > high || (op == Op::bit_or && bounds.greatest() >> low == 0))
      return t_.slice(kept, high, low);
  }
  return {};
}

Term Simplifier::concat(Term high, Term low) {
  if (is_zero(high)) return t_.zext(low, t_.width(high) + t_.width(low));
  if (is(high, Op::slice) && is(low, Op::slice) && arg(high, 0) == arg(low, 0) &&
      t_[high].value == t_[low].value + t_.width(low)) {
    return t_.slice(arg(low, 0), static_cast<Width>(t_[high].value) + t_.width(high) - 1,
                    static_cast<Width>(t_[low].value));
  }
  return {};
}

Term Simplifier::extend(Op op, Term a, Width width) {
  if (is(a, op) || is(a, Op::zext)) return t_.apply({t_[a].op, width}, arg(a, 0));
  if (!t_.sort(a).is_word()) return {};
  if (op == Op::sext) return t_.bounds(a).greatest() < sign_bit(t_.width(a)) ? t_.zext(a, width) : Term{};
  // Cutting a small value short and extending it again changes nothing.
  const Term whole = arg(a, 0);
  if (is(a, Op::slice) && t_[a].value == 0 && t_.width(whole) == width && width <= word_width &&
      t_.bounds(whole).greatest() <= all_ones(t_.width(a))) {
    return whole;
  }
  return {};
}

}  // namespace brainscan::ir

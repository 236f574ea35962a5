// Rules for sums, products, quotients and shifts.

#include <algorithm>
#include <bit>

#include "ir/linear.hpp"
#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {

Term Simplifier::sum(Op op, Term a, Term b) {
  if (is_zero(b)) return a;
  if (op == Op::sub && a == b) return zero_like(a);
  if (!t_.sort(a).is_word()) return {};
  if (t_.width(a) == 1) return t_.bit_xor(a, b);
  const Displaced x = t_.displaced(a);
  const Displaced y = t_.displaced(b);
  const Word offset = op == Op::add ? x.offset + y.offset : x.offset - y.offset;
  if (!y.base) return op == Op::add && x.offset == 0 ? Term{} : t_.add(x.base, offset);
  if (x.offset != 0 || y.offset != 0) return t_.add(t_.binary(op, x.base ? x.base : zero_like(a), y.base), offset);
  if (is(b, Op::sub) && is_zero(arg(b, 0))) return t_.binary(op == Op::add ? Op::sub : Op::add, a, arg(b, 1));
  if (op == Op::add && is(a, Op::sub) && is_zero(arg(a, 0))) return t_.sub(b, arg(a, 1));
  return combine_like_parts(op, a, b);
}

Term Simplifier::combine_like_parts(Op op, Term a, Term b) {
  // Only the top of each sum is looked at, so that a long one takes linear time to build.
  constexpr unsigned depth = 3;
  Linear form(t_.width(a));
  const std::size_t met = form.add(t_, a, 1, depth) + form.add(t_, b, op == Op::add ? 1 : ~Word{0}, depth);
  // Without a cancellation, writing a long sum out again would only lose what it shares with other terms.
  const std::size_t left = form.parts().size();
  return left == met || (left > 2 && !form.has_cancelled()) ? Term{} : form.to_term(t_);
}

Term Simplifier::product(Term a, Term b) {
  if (is_zero(b)) return b;
  if (t_.width(a) == 1) return t_.bit_and(a, b);
  const auto factor = t_.word(b);
  if (!factor) return {};
  if (*factor == 1) return a;
  if (const auto inner = constant_operand(a, Op::mul)) return t_.binary(Op::mul, arg(a, 0), *inner * *factor);
  if (const auto offset = constant_operand(a, Op::add)) return t_.add(t_.mul(arg(a, 0), b), *offset * *factor);
  if (is(a, Op::sub) && is_zero(arg(a, 0))) return t_.binary(Op::mul, arg(a, 1), -*factor);
  return is_ones(b) ? t_.neg(a) : Term{};
}

Term Simplifier::quotient(Op op, Term a, Term b) {
  if (!t_.sort(a).is_word()) return {};
  if (op == Op::urem && (a == b || t_.bounds(a).greatest() < t_.bounds(b).least())) return a == b ? zero_like(a) : a;
  const auto divisor = t_.word(b);
  if (!divisor || !std::has_single_bit(*divisor)) return {};
  if (op == Op::urem) return t_.binary(Op::bit_and, a, *divisor - 1);
  return t_.binary(Op::lshr, a, static_cast<Word>(std::countr_zero(*divisor)));
}

Term Simplifier::shift(Op op, Term a, Term b) {
  if (is_zero(b) || is_zero(a)) return a;
  const auto amount = t_.word(b);
  if (!amount) return {};
  const Width width = t_.width(a);
  if (op == Op::ashr)
    return t_.sext(t_.slice(a, width - 1, static_cast<Width>(std::min<Word>(*amount, width - 1))), width);
  if (*amount >= width) return zero_like(a);
  if (op == Op::shl) return t_.binary(Op::mul, a, Word{1} << *amount);
  return t_.zext(t_.slice(a, width - 1, static_cast<Width>(*amount)), width);
}

}  // namespace brainscan::ir

// Rules for sums, products, quotients and shifts.

#include <algorithm>
#include <bit>
#include <boost/container/static_vector.hpp>

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {
namespace {

/// The top of a sum as `offset + factor * term + ...`. What lies deeper stays in one piece.
class LinearForm {
 public:
  struct Part {
    Term term;
    Word factor = 0;
  };

  explicit LinearForm(const Terms& terms) : terms_(terms) {}

  void add(Term term, Word factor, unsigned depth = 0) {
    const Node& node = terms_[term];
    if (node.op == Op::constant) {
      offset += factor * node.value;
    } else if (depth < deepest && (node.op == Op::add || node.op == Op::sub)) {
      add(node.args[0], factor, depth + 1);
      add(node.args[1], node.op == Op::add ? factor : -factor, depth + 1);
    } else if (node.op == Op::mul && terms_.is_constant(node.args[1]) && depth <= deepest) {
      add(node.args[0], factor * terms_[node.args[1]].value, depth + 1);
    } else if (const auto like = std::ranges::find(parts, term, &Part::term); like != parts.end()) {
      like->factor += factor;
      has_combined = true;
    } else {
      parts.push_back({term, factor});
    }
  }

  static constexpr unsigned deepest = 3;
  boost::container::static_vector<Part, 2U << deepest> parts;
  Word offset = 0;
  bool has_combined = false;

 private:
  const Terms& terms_;
};

}  // namespace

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
  const Width width = t_.width(a);
  LinearForm form{t_};
  form.add(a, 1);
  form.add(b, op == Op::add ? 1 : ~Word{0});
  const auto cancelled = std::remove_if(form.parts.begin(), form.parts.end(),
                                        [&](const auto& part) { return (part.factor & all_ones(width)) == 0; });
  // Without a cancellation, writing a long sum out again would only lose what it shares with other terms.
  if (!form.has_combined || (cancelled == form.parts.end() && form.parts.size() > 2)) return {};
  form.parts.erase(cancelled, form.parts.end());
  std::ranges::sort(form.parts, {}, &LinearForm::Part::term);
  Term result = zero_like(a);
  for (const auto& part : form.parts) result = t_.add(result, t_.binary(Op::mul, part.term, part.factor));
  return t_.add(result, form.offset);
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

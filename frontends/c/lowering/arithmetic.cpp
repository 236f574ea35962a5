#include "frontends/c/lowering/arithmetic.hpp"

namespace brainscan::frontends::c {
namespace {

using ir::Op;
using ir::Term;
using ir::Word;

/// When a signed operation's result does not fit. Each condition compares an operand, or the exact result, with a
/// limit, so that ranges of the operands can rule it out.
class Overflow {
 public:
  Overflow(ir::Terms& terms, ir::Width width)
      : terms_(terms), width_(width), least_(ir::as_signed(ir::sign_bit(width), width)), greatest_(-(least_ + 1)) {}

  Term of(Operator op, Term a, Term b) {
    if (op == Operator::divide || op == Operator::remainder)
      return terms_.bit_and(terms_.eq(a, ir::sign_bit(width_)), terms_.eq(b, ir::all_ones(width_)));
    if (op == Operator::shift_left) return terms_.ult(terms_.binary(Op::lshr, constant(greatest_), b), a);
    if (op != Operator::subtract && terms_.is_constant(a)) std::swap(a, b);
    if (const auto word = terms_.word(b)) return with_constant(op, a, ir::as_signed(*word, width_));
    if (width_ < ir::word_width) {
      const Term exact =
          terms_.binary(term_operator(op, true).op, terms_.sext(a, ir::word_width), terms_.sext(b, ir::word_width));
      return terms_.ult(terms_.constant(ir::all_ones(width_), ir::word_width), terms_.add(exact, ir::sign_bit(width_)));
    }
    if (op == Operator::multiply) return of_long_product(a, b);
    const Op inverse = op == Operator::add ? Op::sub : Op::add;
    const Term is_above = less(terms_.binary(inverse, constant(greatest_), b), a);
    const Term is_below = less(a, terms_.binary(inverse, constant(least_), b));
    return op == Operator::add ? terms_.ite(is_negative(b), is_below, is_above)
                               : terms_.ite(is_negative(b), is_above, is_below);
  }

  Term is_negative(Term a) { return less(a, constant(0)); }

 private:
  Term constant(std::int64_t value) { return terms_.constant(static_cast<Word>(value), width_); }
  Term less(Term a, Term b) { return terms_.binary(Op::slt, a, b); }

  Term is_outside(Term a, std::int64_t least, std::int64_t greatest) {
    const Word span = static_cast<Word>(greatest) - static_cast<Word>(least);
    const Term test = terms_.ult(terms_.constant(span, width_), terms_.add(a, -static_cast<Word>(least)));
    if (terms_.is_constant(test) || (least != least_ && greatest != greatest_)) return test;
    return least == least_ ? less(constant(greatest), a) : less(a, constant(least));
  }

  Term with_constant(Operator op, Term a, std::int64_t b) {
    if (b == 0) return ir::Terms::no;
    if (op == Operator::add) return b > 0 ? is_outside(a, least_, greatest_ - b) : is_outside(a, least_ - b, greatest_);
    if (op == Operator::subtract)
      return b > 0 ? is_outside(a, least_ + b, greatest_) : is_outside(a, least_, greatest_ + b);
    if (b == -1) return is_outside(a, -greatest_, greatest_);
    return b > 0 ? is_outside(a, least_ / b, greatest_ / b) : is_outside(a, greatest_ / b, least_ / b);
  }

  Term of_long_product(Term a, Term b) {
    // Asking first whether both are small spares a solver the division where they are.
    constexpr std::int64_t small = std::int64_t{1} << 31U;
    const Term is_any_large = terms_.bit_or(is_outside(a, -small, small), is_outside(b, -small, small));
    const auto magnitude = [&](Term value) { return terms_.ite(is_negative(value), terms_.neg(value), value); };
    const Term limit =
        terms_.add(terms_.zext(terms_.bit_xor(is_negative(a), is_negative(b)), width_), static_cast<Word>(greatest_));
    // Dividing by zero gives the greatest word.
    return terms_.bit_and(is_any_large, terms_.ult(terms_.binary(Op::udiv, limit, magnitude(b)), magnitude(a)));
  }

  ir::Terms& terms_;
  ir::Width width_;
  std::int64_t least_;
  std::int64_t greatest_;
};

/// By `Operator`.
constexpr std::array<std::string_view, 6> overflow_texts{"{0} * {1} does not fit in {2} bits",
                                                         "{0} / {1} does not fit in {2} bits",
                                                         "the quotient of {0} % {1} does not fit in {2} bits",
                                                         "{0} + {1} does not fit in {2} bits",
                                                         "{0} - {1} does not fit in {2} bits",
                                                         "{0} << {1} is negative, or does not fit in {2} bits"};

}  // namespace

Term lower_binary(Emitter& out, const Expression& binary, Term left, Term right) {
  ir::Terms& terms = out.terms;
  const Type* const type = binary.operands[0]->type;
  const Operator op = binary.op;
  const auto fault = [&](std::string_view text) {
    return Fault{.kind = Fault::Kind::operation,
                 .text = text,
                 .operands = {left, right},
                 .is_signed = {type->is_signed, binary.operands[1]->type->is_signed}};
  };
  // The library divides only by bases and their powers.
  if ((op == Operator::divide || op == Operator::remainder) && !binary.is_library)
    out.check(ir::kinds::division_by_zero, binary.position, terms.eq(right, 0));
  if (op == Operator::shift_left || op == Operator::shift_right) {
    out.check(ir::kinds::invalid_shift, binary.position, terms.bit_not(terms.ult(right, type->width())),
              fault("the count is {1}, for a value of {2} bits"));
    right = terms.resize(right, type->width());
  }
  if (type->is_signed && op <= Operator::shift_left) {
    out.check(ir::kinds::signed_overflow, binary.position, Overflow(terms, type->width()).of(op, left, right),
              fault(overflow_texts[static_cast<std::size_t>(op)]));
  }
  const auto [term_op, is_swapped, is_negated] = term_operator(op, type->is_signed);
  const Term result = is_swapped ? terms.binary(term_op, right, left) : terms.binary(term_op, left, right);
  return terms.zext(is_negated ? terms.bit_not(result) : result, binary.type->width());
}

Term lower_negation(Emitter& out, const Expression& negation, Term operand) {
  if (negation.type->is_signed) {
    out.check(ir::kinds::signed_overflow, negation.position,
              out.terms.eq(operand, ir::sign_bit(negation.type->width())),
              {.kind = Fault::Kind::operation,
               .text = "-({0}) does not fit in {2} bits",
               .operands = {operand},
               .is_signed = {true}});
  }
  return out.terms.neg(operand);
}

Term converted(Emitter& out, const Value& value, const Type* from, const Type* to) {
  if (to->is_boolean()) return out.terms.zext(out.truth(value), to->width());
  const Term word = out.word(value);
  return from->is_signed && to->size > from->size ? out.terms.sext(word, to->width())
                                                  : out.terms.resize(word, to->width());
}

}  // namespace brainscan::frontends::c

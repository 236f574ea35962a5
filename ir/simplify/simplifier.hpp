#pragma once

#include "ir/terms.hpp"

namespace brainscan::ir {

/// The rewrite rules behind the constructors of `Terms`. Each gives an equal, simpler term, or "no term" if it has
/// none. Operands are not all constant, and a commutative operator has its constant second.
///
/// The normal form keeps constant offsets outermost, as in `(x + y) + 8`, so that addresses and counters compare by
/// their offsets alone.
class Simplifier {
 public:
  explicit Simplifier(Terms& terms) : t_(terms) {}

  Term rewrite(const Node& node);

 private:
  // logic.cpp
  Term and_or(Op op, Term a, Term b);
  Term absorb(Op op, Term a, Term compound);
  Term masked(Term a, Word mask);
  Term exclusive_or(Term a, Term b);
  Term choice(Term condition, Term then, Term otherwise);
  Term boolean_choice(Term condition, Term then, Term otherwise);
  Term nested_choice(Term condition, Term then, Term otherwise);
  Term choice_of_sums(Term condition, Term then, Term otherwise);

  // arithmetic.cpp
  Term sum(Op op, Term a, Term b);
  Term combine_like_parts(Op op, Term a, Term b);
  Term product(Term a, Term b);
  Term quotient(Op op, Term a, Term b);
  Term shift(Op op, Term a, Term b);

  // comparison.cpp
  Term equal(Term a, Term b);
  Term equal_to_word(Term a, Word word);
  Term less(Term a, Term b);
  Term compare_choice(Op op, Term a, Word word);

  // bits.cpp
  Term slice(Term a, Width high, Width low);
  Term slice_of_arithmetic(Term a, Width high, Width low);
  Term concat(Term high, Term low);
  Term extend(Op op, Term a, Width width);

  // arrays.cpp
  Term read(Term array, Term index);
  Term write(Term array, Term index, Term element);
  Term equal_arrays(Term a, Term b);

  Term into_constant_arms(const Node& node);

  [[nodiscard]] bool is(Term term, Op op) const { return t_[term].op == op; }
  [[nodiscard]] Term arg(Term term, std::size_t index) const { return t_[term].args[index]; }
  [[nodiscard]] bool is_all(Term term, char digit) const;
  [[nodiscard]] bool is_zero(Term term) const { return is_all(term, '0'); }
  [[nodiscard]] bool is_ones(Term term) const { return is_all(term, '1'); }
  [[nodiscard]] bool are_opposite(Term a, Term b) const {
    return (is(a, Op::bit_not) && arg(a, 0) == b) || (is(b, Op::bit_not) && arg(b, 0) == a);
  }
  /// The second operand's value, if the term applies `op` to a constant of up to 64 bits.
  [[nodiscard]] std::optional<Word> constant_operand(Term term, Op op) const {
    return is(term, op) ? t_.word(arg(term, 1)) : std::nullopt;
  }
  Term zero_like(Term term) { return t_.constant(0, t_.width(term)); }

  Terms& t_;
};

/// Whether two terms of one sort differ in every state, judged on their face.
[[nodiscard]] bool are_distinct(const Terms& terms, Term a, Term b);

}  // namespace brainscan::ir

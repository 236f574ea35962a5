#pragma once

#include <functional>

#include "checkers/proofs/algebra/ideal.hpp"

namespace brainscan::checkers {

/// Multiplies terms out modulo 2^width. Where there are cases, such as the arms of a choice or whether a narrower sum
/// wraps, it takes the one that an assignment shows, and notes that as a condition. What it cannot open is a variable.
class Expansion {
 public:
  struct Assignment {
    std::function<ir::Word(ir::Term)> value;
    /// The condition that two words are equal.
    std::function<ir::Term(ir::Term, ir::Term)> equality;
  };

  Expansion(ir::Terms& terms, ir::Width width, Assignment assignment)
      : terms_(&terms), width_(width), assignment_(std::move(assignment)) {}

  /// For words of at least the width.
  [[nodiscard]] Polynomial difference(ir::Term a, ir::Term b);
  /// For each division met so far: dividend - divisor * quotient - remainder, which is zero.
  [[nodiscard]] std::vector<Polynomial> division_laws();

 private:
  const Polynomial& of(ir::Term term);
  std::optional<Polynomial> opened(ir::Term term);
  std::optional<Polynomial> product(ir::Term a, ir::Term b);
  std::optional<Polynomial> extension(ir::Term term);
  std::optional<Polynomial> division(ir::Term term);
  /// `term` as `other` plus the constant by which they differ in the assignment.
  Polynomial displaced(ir::Term term, ir::Term other);
  Polynomial fixed(ir::Term term) { return displaced(term, terms_->constant(0, terms_->width(term))); }

  ir::Terms* terms_;
  ir::Width width_;
  Assignment assignment_;
  std::map<ir::Term, Polynomial> known_;
  std::vector<std::array<ir::Term, 4>> divisions_;  ///< Dividend, divisor, quotient and remainder.
  unsigned depth_ = 0;
};

}  // namespace brainscan::checkers

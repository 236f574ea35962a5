#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "ir/terms.hpp"

namespace brainscan::checkers {

/// A product of words, in ascending order.
using Monomial = std::vector<ir::Term>;

/// Higher degrees first.
struct GradedOrder {
  bool operator()(const Monomial& a, const Monomial& b) const {
    return a.size() != b.size() ? a.size() > b.size() : b < a;
  }
};

/// A sum of monomials modulo a power of two, with the conditions under which it stands for what it was made from.
struct Polynomial {
  std::map<Monomial, ir::Word, GradedOrder> factors;  ///< None is zero.
  std::set<ir::Term> conditions;

  /// Adds the product of `other`, `factor` and `monomial`. `other` is not this one.
  void add(const Polynomial& other, ir::Word factor, const Monomial& monomial, ir::Width width);
  [[nodiscard]] std::size_t degree() const { return factors.empty() ? 0 : factors.begin()->first.size(); }
};

/// What follows from some polynomials being zero modulo 2^width: the sums of their multiples. It finds those by
/// Gaussian elimination on the multiples that share a monomial with the question, as in F4 (Faugère, 1999).
class Ideal {
 public:
  Ideal(ir::Width width, std::vector<Polynomial> zeros) : width_(width), zeros_(std::move(zeros)) {}

  /// Conditions under which `polynomial` is zero, if a limited search finds any.
  [[nodiscard]] std::optional<std::set<ir::Term>> why_zero(Polynomial polynomial);

 private:
  /// Cancels leading monomials for as long as a row can.
  void reduce(Polynomial& polynomial) const;
  void add_row(Polynomial row);
  /// Adds the multiples up to `degree` in which `monomial` occurs, and appends their monomials to `met`.
  void add_multiples_with(const Monomial& monomial, std::size_t degree, std::vector<Monomial>& met);

  ir::Width width_;
  std::vector<Polynomial> zeros_;
  std::map<Monomial, Polynomial> rows_;  ///< By their leading monomials.
  std::set<std::pair<std::size_t, Monomial>> multiples_;
};

}  // namespace brainscan::checkers

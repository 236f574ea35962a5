#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>

#include "ir/terms.hpp"

namespace brainscan::ir {

/// A constant plus multiples of terms, wrapping around at one width.
class Linear {
 public:
  using Parts =
      boost::container::flat_map<Term, Word, std::less<>, boost::container::small_vector<std::pair<Term, Word>, 4>>;

  explicit Linear(Width width) : width_(width) {}
  /// Looks through the first few dozen sums, differences, multiples and complements in `term`.
  Linear(const Terms& terms, Term term);
  [[nodiscard]] static Linear difference(const Terms& terms, Term a, Term b);

  [[nodiscard]] Width width() const { return width_; }
  [[nodiscard]] Word constant() const { return constant_; }
  /// No coefficient is zero.
  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] Word coefficient(Term term) const;
  [[nodiscard]] bool is_zero() const { return parts_.empty() && constant_ == 0; }

  /// Whether adding has ever made a coefficient zero.
  [[nodiscard]] bool has_cancelled() const { return has_cancelled_; }

  void add(Word constant) { constant_ = (constant_ + constant) & all_ones(width_); }
  void add(Term term, Word factor);
  void add(const Linear& other, Word factor);
  /// Looks through sums, differences and multiples, `depth` levels down. Gives the number of parts that it has met.
  std::size_t add(const Terms& terms, Term term, Word factor, unsigned depth);

  [[nodiscard]] Term to_term(Terms& terms) const;

 private:
  /// How far an expansion may still go, and what it has met.
  struct Expansion {
    int operators = 0;
    bool opens_complements = false;
    std::size_t parts = 0;
  };

  void expand(const Terms& terms, Term term, Word factor, unsigned depth, Expansion& expansion);

  Parts parts_;
  Word constant_ = 0;
  Width width_;
  bool has_cancelled_ = false;
};

}  // namespace brainscan::ir

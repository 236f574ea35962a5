#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>

#include "ir/terms.hpp"

namespace brainscan::domains {

/// A constant plus multiples of terms, wrapping around at one width.
class Linear {
 public:
  using Parts = boost::container::flat_map<ir::Term, ir::Word, std::less<>,
                                           boost::container::small_vector<std::pair<ir::Term, ir::Word>, 3>>;

  explicit Linear(ir::Width width) : width_(width) {}
  /// Looks through the first few dozen sums, differences and multiples in `term`.
  Linear(const ir::Terms& terms, ir::Term term);
  [[nodiscard]] static Linear difference(const ir::Terms& terms, ir::Term a, ir::Term b);

  [[nodiscard]] ir::Width width() const { return width_; }
  [[nodiscard]] ir::Word constant() const { return constant_; }
  /// No coefficient is zero.
  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] ir::Word coefficient(ir::Term term) const;
  [[nodiscard]] bool is_zero() const { return parts_.empty() && constant_ == 0; }

  void add(ir::Word constant) { constant_ = (constant_ + constant) & ir::all_ones(width_); }
  void add(ir::Term term, ir::Word factor);
  void add(const Linear& other, ir::Word factor);

  [[nodiscard]] ir::Term to_term(ir::Terms& terms) const;

 private:
  void expand(const ir::Terms& terms, ir::Term term, ir::Word factor, int& fuel);

  Parts parts_;
  ir::Word constant_ = 0;
  ir::Width width_;
};

}  // namespace brainscan::domains

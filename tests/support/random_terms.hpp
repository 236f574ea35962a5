#pragma once

#include <map>
#include <random>
#include <vector>

#include "ir/walk.hpp"
#include "solvers/solver.hpp"

namespace brainscan::tests {

/// Seeded random terms of every operator, with much sharing.
class RandomTerms {
 public:
  struct Shape {
    std::vector<ir::Width> widths;
    std::vector<ir::Width> index_widths;  ///< Without any, there are no arrays.
    bool has_products = true;
  };

  RandomTerms(ir::Terms& terms, unsigned seed, Shape shape) : terms_(&terms), random_(seed), shape_(std::move(shape)) {}

  ir::Term truth(int depth);
  ir::Term word(ir::Width width, int depth);
  ir::Term array(ir::Sort sort, int depth);

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  ir::Width any_width() { return shape_.widths[below(shape_.widths.size())]; }
  ir::Width any_index_width() { return shape_.index_widths[below(shape_.index_widths.size())]; }
  ir::Term variable(ir::Sort sort);
  ir::Term constant(ir::Width width);
  ir::Term new_word(ir::Width width, int depth);

  ir::Terms* terms_;
  std::mt19937_64 random_;
  Shape shape_;
  std::map<ir::Width, std::vector<ir::Term>> made_;
};

/// Whether the solver's assignment keeps every promise and makes all `conditions` true.
bool is_satisfied(ir::Terms& terms, solvers::Solver& solver, const std::vector<ir::Term>& conditions);

}  // namespace brainscan::tests

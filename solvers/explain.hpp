#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ir/terms.hpp"

namespace brainscan::solvers {

/// The way from a small formula to a solution, as lines of text. Bit 0 of a variable x is `x0`; gates are `g1`, `g2`...
struct Explanation {
  std::vector<std::string> gates;    ///< Such as `g1 = x0 and not y0`, each after those it reads.
  std::vector<std::string> clauses;  ///< Such as `not g1 or x0`. The last one demands that the formula holds.
  bool is_satisfiable = false;
  std::vector<std::string> assignment;  ///< Such as `x0 = 1`, for each input bit and gate in the clauses.
  std::vector<std::string> values;      ///< Such as `x = 5`, for each variable.
};

/// Runs the real bit-blaster, encoder and SAT solver. `formula` is a truth value without arrays, and `variables` names
/// its leaves, none of them wider than 64 bits.
[[nodiscard]] Explanation explain(const ir::Terms& terms, ir::Term formula,
                                  std::span<const std::pair<ir::Term, std::string>> variables);

}  // namespace brainscan::solvers

#pragma once

#include <span>
#include <string>
#include <utility>

#include "ir/terms.hpp"

// A whole query as a file for another solver. The file is satisfiable exactly if `formula` can hold. Arrays are spelled
// out with all their axioms, and comments say what stands for each of `inputs`, which are leaves with a description.
namespace brainscan::solvers {

using Inputs = std::span<const std::pair<ir::Term, std::string>>;

[[nodiscard]] std::string smt2_text(ir::Terms& terms, ir::Term formula, Inputs inputs);
[[nodiscard]] std::string dimacs_text(ir::Terms& terms, ir::Term formula, Inputs inputs);

}  // namespace brainscan::solvers

#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>

#include "ir/terms.hpp"

// A whole query as a file for another solver. The file is satisfiable exactly if `formula` can hold. Arrays are spelled
// out with all their axioms, and comments say what stands for each of `inputs`, which are leaves with a description.
namespace brainscan::solvers {

using Inputs = std::span<const std::pair<ir::Term, std::string>>;

[[nodiscard]] std::string smt2_text(ir::Terms& terms, ir::Term formula, Inputs inputs);
/// Hands the file over in pieces, since it may take gigabytes. Before the first, throws std::length_error if the
/// formula has more than `most_gates`.
void write_dimacs(ir::Terms& terms, ir::Term formula, Inputs inputs, const std::function<void(std::string_view)>& write,
                  std::size_t most_gates = 20'000'000);

}  // namespace brainscan::solvers

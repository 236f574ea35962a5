#pragma once

#include <string>

#include "checkers/bmc/unroll.hpp"

namespace brainscan::reports {

/// The unrolling as clauses in DIMACS form, with comments that say which variables are the input. It makes terms in the
/// unrolling's arena.
[[nodiscard]] std::string to_dimacs(checkers::Unrolling& unrolling);

}  // namespace brainscan::reports

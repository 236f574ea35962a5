#pragma once

#include <functional>
#include <string_view>

#include "checkers/engines/bmc/unroll.hpp"

namespace brainscan::reports {

/// The unrolling as clauses in DIMACS form, with comments that say which variables are the input. It makes terms in the
/// unrolling's arena, and hands the text over in pieces. Throws std::length_error instead if there are too many gates.
void write_dimacs(checkers::Unrolling& unrolling, const std::function<void(std::string_view)>& write);

}  // namespace brainscan::reports

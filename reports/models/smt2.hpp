#pragma once

#include <string>

#include "checkers/engines/bmc/unroll.hpp"

namespace brainscan::reports {

/// The unrolling as an SMT-LIB script in the logic QF_BV, with comments that say which variables are the input. It
/// makes terms in the unrolling's arena.
[[nodiscard]] std::string to_smt2(checkers::Unrolling& unrolling);

}  // namespace brainscan::reports

#pragma once

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// Testing for a system that the fuzzer cannot drive by bytes: runs with random free values, until no check is open or
/// the board stops it.
void simulate_randomly(Board& board);

}  // namespace brainscan::checkers

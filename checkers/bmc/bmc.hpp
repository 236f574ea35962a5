#pragma once

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// Bounded model checking. It deepens until the checks are decided, the bound is covered, or the board stops it.
/// It starts where the board's opening ends, if there is one.
void run_bmc(Board& board);

}  // namespace brainscan::checkers

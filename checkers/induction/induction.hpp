#pragma once

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// Proves checks for all time by induction, with its own base case, and posts what it establishes. It returns once
/// every check is decided, the board says to stop, or it has posted a reason why it cannot go on. It uses the board's
/// invariants, also if they come later, and may start one more thread.
/// Throws UnexpectedJump, InternalError and solvers::SolverError.
void run_induction(Board& board);

}  // namespace brainscan::checkers

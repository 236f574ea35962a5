#pragma once

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// The greatest `Options::precision` that makes a difference.
inline constexpr unsigned highest_rung = 4;

/// The interval engine: abstract interpretation on a ladder of precision. It asks no solver, and ends by itself.
/// Throws UnexpectedJump.
void run_intervals(Board& board);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// The greatest `Options::precision` that makes a difference.
inline constexpr unsigned highest_rung = 4;

/// The interval engine: abstract interpretation on a ladder of precision. It asks no solver, and ends by itself.
/// Above the two lowest rungs, no search gets a budget of more than `most_work`, of which a million takes about 50 ms.
/// Throws UnexpectedJump.
void run_intervals(Board& board, std::uint64_t most_work = ~std::uint64_t{0});

}  // namespace brainscan::checkers

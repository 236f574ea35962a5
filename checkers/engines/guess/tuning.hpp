#pragma once

#include <cstddef>
#include <cstdint>

namespace brainscan::checkers {

inline constexpr struct GuessTuning {
  /// Runs are cheaper than the queries that would find the same counterexamples.
  unsigned random_runs = 6;
  unsigned rounds_per_run = 24;
  std::uint64_t conflicts_per_query = 20'000;  ///< A candidate that needs more is weakened.
  // For each cut point. The work grows with the square of the states.
  std::size_t most_conditions = 64;
  std::size_t most_states_in_equations = 32;
  std::size_t most_states_compared = 10;
} guess_tuning;

}  // namespace brainscan::checkers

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

  // For polynomials, which need many more samples.
  unsigned small_runs = 96;
  unsigned rounds_per_small_run = 40;
  std::size_t samples_per_run = 3;  ///< At each cut point, then ever fewer: a run shows one value of each input.
  std::size_t most_points = 320;
  std::size_t most_products = 160;
  std::size_t highest_degree = 6;
  std::int64_t greatest_factor = 1000;
} guess_tuning;

}  // namespace brainscan::checkers

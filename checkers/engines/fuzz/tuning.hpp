#pragma once

#include <cstddef>
#include <cstdint>

namespace brainscan::checkers {

/// Work is counted in edges, so that a seed always gives the same runs.
inline constexpr struct FuzzTuning {
  std::uint64_t edges_in_a_turn = 200'000;  ///< For exhaustion, and then for mutation: about a millisecond each.
  std::uint64_t edges_in_a_brief_turn = 30'000;
  double share_when_stalled = 1.0 / 3;

  std::size_t most_exhausted_bytes = 3;  ///< Four would take minutes.
  std::uint64_t edges_in_a_first_attempt = 128;
  std::size_t most_waiting_attempts = 1U << 18U;

  std::uint64_t edges_in_a_short_run = 1024;
  std::size_t longest_input = 1U << 14U;

  /// Each takes runs and a replay of its own, so further findings of one run share its input as it is.
  std::size_t most_shrunk_findings = 16;
  std::size_t most_shrinking_runs = 400;

  std::uint64_t conflicts_in_a_query = 2000;
  std::uint64_t edges_for_a_query = 50'000;  ///< What it is taken to cost, so that solving cannot starve running.
  std::size_t most_queries_at_a_branch = 8;  ///< Or a long loop would use up all queries of a concolic run.
  std::size_t most_queries_in_a_run = 64;
  std::size_t most_terms_in_a_run = 100'000;
  std::size_t most_concolic_terms = 300'000;  ///< Then the arena and the solver start afresh.
  std::size_t most_waiting_to_be_followed = 1000;

  // For random simulation.
  std::uint64_t steps_in_a_short_simulation = 256;
  unsigned most_doublings = 20;
  std::size_t most_free_values = 200'000;
  std::uint64_t random_elements_of_an_array = 16;
} fuzz_tuning;

}  // namespace brainscan::checkers

#pragma once

#include "ir/word.hpp"

namespace brainscan::checkers {

inline constexpr struct BmcTuning {
  ir::Step first_allowance = 16;  ///< See `Explorer::Limits`. It doubles with each round.
  /// The conflicts that a query gets. They grow fourfold each time that they were too few.
  std::uint64_t first_effort = 4000;
  std::uint64_t most_effort = 1U << 30U;
  std::size_t least_terms_between_pauses = 2000;  ///< Each pause costs a query.
  std::size_t bytes_per_term = 560;               ///< With its gates and clauses.

  /// Merged recursion unfolds exponentially, and the step bounds of merged loops lag. From either of these on, the
  /// explicit search helps, with about as much work as the formula has taken.
  std::uint64_t forks_before_explicit_search = 1000;
  std::size_t terms_before_explicit_search = 10'000;
  std::uint64_t edges_for_a_term = 400;
  std::uint64_t edges_for_a_conflict = 1000;

  std::uint64_t edges_between_polls = 2048;
  std::size_t least_idle_pauses = 64;    ///< See `Explorer::set_pauses`.
  std::size_t most_values_of_a_key = 8;  ///< A program counter with more stays symbolic.
  /// How far back a path condition is searched or written out again. Going all the way would take quadratic time.
  std::uint32_t path_reach = 24;
  /// A processor's hardware model does not say which of its registers hold addresses. So words in a register file that
  /// are too large to be counters or characters are taken for partition keys.
  ir::Width widest_register_number = 5;
  ir::Word least_address = 4096;

  /// Each replay starts at the beginning. After this many it goes on past its finding, to collect the next ones too.
  std::uint64_t few_reports = 32;
  ir::Step longest_extension = 1U << 22U;
} bmc_tuning;

}  // namespace brainscan::checkers

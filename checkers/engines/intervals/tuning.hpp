#pragma once

#include <cstdint>
#include <vector>

#include "domains/abstraction.hpp"

namespace brainscan::checkers::intervals {

/// How one search trades time for precision.
struct Rung {
  enum class Strategy : std::uint8_t {
    fixed_point,    ///< Join where paths meet, and widen at loop heads.
    breadth_first,  ///< Never join, and follow the paths that have read least.
    depth_first     ///< Never join, and follow the branch that pins a value as far as it goes.
  };

  /// What a search does once its budget is used up.
  enum class Overrun : std::uint8_t {
    stop,     ///< So that the next search need not wait.
    coarsen,  ///< It goes on for as long again, and joins wherever it can.
    finish    ///< It gives up whatever it must to reach a fixed point.
  };

  /// As in `--precision` and in reports.
  unsigned number = 0;
  Strategy strategy = Strategy::fixed_point;
  /// The search keeps these, as far as its domain has them.
  domains::Relations relations = domains::Relations::equalities;
  /// Whether blocks are known by their allocation sites.
  bool names_blocks = false;
  /// The states kept apart at one place, beyond what partition keys and call strings keep apart.
  unsigned disjuncts = 1;
  /// The rounds of a loop that are followed one by one before its head starts to widen.
  unsigned unrolled_rounds = 0;
  /// The rounds in which a loop may move the cursor or another key before the tape is folded.
  unsigned moving_rounds = 3;
  /// The records that a folded tape keeps exact on each side of the cursor.
  unsigned window = 1;
  /// The calls of one procedure that may be under way before its recursion is summarised.
  unsigned recursion = 1;
  /// For splitting the leaves that one alarm hangs on.
  std::uint64_t splitting_work = 0;
  /// The budget. Large programs get more.
  std::uint64_t work = 0;
  Overrun overrun = Overrun::coarsen;
};

/// The engine's constants. No proof depends on them. Work is counted as in `domains::Arena::work`, and a million takes
/// about 50 ms.
struct Tuning {
  /// Above the two lowest rungs, no search gets a larger budget.
  std::uint64_t most_work = ~std::uint64_t{0};
  /// Hardware has no branches to follow and no inputs to split, so long searches would only delay the other engines.
  std::uint64_t most_work_on_hardware = 30'000;
  /// The budget for finding the invariants that the user asked for.
  std::uint64_t work_for_invariants = 1'000'000;
  /// What is added to a budget for each unit of `ProgramInfo::size`, so that one pass over a large program fits. A
  /// search that may overrun gets the second amount too, up to a medium size.
  std::uint64_t work_for_size = 40;
  std::uint64_t patient_work_for_size = 200;
  std::uint64_t medium_size = 4000;
  /// Even a search that must finish gives up after so many budgets.
  std::uint64_t most_budgets = 16;

  /// The most edges that a state takes at a time, which is about a millisecond's worth.
  std::uint64_t longest_stretch = std::uint64_t{1} << 17U;
  /// A path that has just read takes this many before the others get their turn. It doubles until the next read.
  std::uint64_t first_stretch = 4096;
  /// A fork counts as so many edges, so that a loop which forks for ever cannot starve the other paths.
  std::uint64_t edges_for_a_fork = 16;
  /// Each check copies the facts, so a long line of checks pauses to drop those that are stale.
  std::size_t most_new_facts = 256;

  /// A state that enters a loop from outside is only joined so often, since the outer loop widens for itself.
  unsigned joins_before_widening = 48;
  /// Without a cursor, a stack cannot be folded, and a summary loses the return addresses. So it is put off so long.
  unsigned deepest_unfolded_recursion = 32;
  /// In cells. Each one more multiplies the layouts of a folded tape.
  ir::Word longest_period = 64;
  ir::Word longest_left_end = 128;

  /// What the search that never joins may keep in memory: states, bytes in one of them, and bytes in all.
  std::size_t most_stored_states = 30'000;
  std::size_t most_stored_bytes = 16'384;
  std::size_t most_bytes = std::size_t{256} << 20U;
  /// The stored states with one hash that a new one is compared with.
  std::size_t most_compared_states = 4;
  /// It keeps each store to up to so many indexes exact, as it will soon split them.
  ir::Word most_exact_stores = 256;

  /// The locations that an alarm shows, and the states at loop heads that a description shows.
  std::size_t longest_trace = 200;
  unsigned most_iterations = 400;
  /// The work on splitting that is done in one step, which is about a millisecond's worth.
  std::uint64_t longest_splitting = 20'000;
  /// The work on narrowing a candidate input, and the steps of its first replay.
  std::uint64_t work_for_a_candidate = 1000;
  ir::Step first_replay = ir::Step{1} << 20U;
};

inline constexpr unsigned highest_rung = 4;

/// The searches to try, in the order in which they tend to answer soonest. A rung that needs a budget returns with a
/// larger one. With a `pinned` rung there is only that one, and one of its searches runs to a fixed point.
[[nodiscard]] std::vector<Rung> ladder(std::optional<unsigned> pinned, std::uint64_t most_work);

/// A rung's search that always reaches a fixed point, as is needed for invariants.
[[nodiscard]] Rung finishing_rung(unsigned number, std::uint64_t work);

}  // namespace brainscan::checkers::intervals

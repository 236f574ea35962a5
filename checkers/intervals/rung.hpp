#pragma once

#include <cstdint>

namespace brainscan::checkers::intervals {

/// How one search trades time for precision. Work is counted in the units of `domains::Arena::work`.
struct Rung {
  enum class Strategy : std::uint8_t {
    fixed_point,     ///< Join where paths meet, and widen at loop heads.
    shortest_first,  ///< Never join, and follow the paths that have read least.
    narrowest_first  ///< Never join, and follow the branch that pins a value as far as it goes.
  };

  unsigned number = 0;
  Strategy strategy = Strategy::fixed_point;
  /// Whether values keep their linear relations through a join, and guards narrow through tables and orderings.
  bool is_relational = true;
  /// The states kept apart at one place, beyond what partition keys and call strings keep apart.
  unsigned width = 1;
  /// The rounds of a loop that are followed one by one before its head starts to widen.
  unsigned unrolled_rounds = 0;
  /// The rounds in which a loop may move the cursor before the tape is folded, and the records kept exact around it.
  unsigned drifts = 3;
  unsigned window = 1;
  /// The calls from one place that may be under way before recursion is summarised.
  unsigned recursion = 2;
  /// For splitting leaves where one alarm hangs on them.
  std::uint64_t splitting_work = 0;
  /// Past this, the search gives up what makes it slow.
  std::uint64_t work = 0;
};

}  // namespace brainscan::checkers::intervals

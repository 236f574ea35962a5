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

  /// What a search does once its budget is used up.
  enum class Overrun : std::uint8_t {
    stop,     ///< So that the next search need not wait.
    coarsen,  ///< It goes on for as long again, and joins wherever it can.
    finish    ///< It gives up whatever it must to reach a fixed point.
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
  /// The calls of one procedure that may be under way before its recursion is summarised.
  unsigned recursion = 1;
  /// For splitting leaves where one alarm hangs on them.
  std::uint64_t splitting_work = 0;
  /// The budget. Large programs get more.
  std::uint64_t work = 0;
  Overrun overrun = Overrun::coarsen;
};

}  // namespace brainscan::checkers::intervals

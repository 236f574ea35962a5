#pragma once

#include "checkers/engines/intervals/trail.hpp"
#include "checkers/stepper/state.hpp"
#include "domains/intervals/facts.hpp"

namespace brainscan::checkers::intervals {

/// Just before the tape's stored cell `at`, there are any number of copies of `pattern`, or none.
struct Gap {
  ir::Word at = 0;
  std::vector<domains::IntervalSet> pattern;
};

/// How a path came to stand for more runs than there are, in ascending severity.
enum class Loss : std::uint8_t { none, joined, widened, tape_folded, recursion_summarised, keys_dropped };

/// The most edges that a path takes at a time, which is about a millisecond's worth.
inline constexpr std::uint64_t longest_stretch = std::uint64_t{1} << 17U;

/// An abstract state, and how the search got there.
struct Path {
  /// If the tape has gaps, its cursor is the concrete index of a stored cell between them.
  State machine;
  domains::Facts facts;
  std::optional<Gap> left_gap;
  std::optional<Gap> right_gap;
  /// The input has certainly ended. Otherwise it may end at any read.
  bool has_input_ended = false;
  /// `machine.calls` does not tell where returns go.
  bool has_lost_calls = false;

  Trail::Place trail = Trail::start;
  Loss loss = Loss::none;
  ir::LocationId lost_at = ir::no_id;

  /// The edge that it arrived by.
  ir::LocationId came_from = ir::no_id;
  bool has_called = false;
  bool has_jumped = false;  ///< By a return or to a computed target.
  /// The executor sets these two, and the search clears them.
  bool has_forked = false;
  bool has_read = false;
  /// The edges that it may take before the search looks at it again.
  std::uint64_t fuel = 0;
  /// How often it has used up its fuel since it last read.
  unsigned stretches = 0;
  /// The size of its memory when that was last measured.
  std::size_t bytes = 0;

  [[nodiscard]] ir::LocationId location() const { return machine.location; }

  /// The latest of the worst losses is the one to report.
  void lose(Loss how) {
    if (how < loss) return;
    loss = how;
    lost_at = location();
  }
};

}  // namespace brainscan::checkers::intervals

#pragma once

#include "checkers/engines/intervals/slots.hpp"

namespace brainscan::checkers::intervals {

struct MergeOptions {
  bool widens = false;
  bool uses_landmarks = true;
  /// Gives every slot a leaf of its own and keeps no facts. Such states cannot grow for ever without a set growing.
  bool flattens = false;
  /// If set: a set that an earlier search found to hold for a slot, or null. Widening goes no further than that.
  std::function<const domains::IntervalSet*(Slot)> limit;
};

struct Merged {
  Path path;
  bool was_widened = false;  ///< Some set is larger than a join would have made it.
};

/// A tidy path that has the runs of both, and the history of `old`. Both are tidy, at one location, with gaps in the
/// same places.
[[nodiscard]] Merged merge(Context& context, const Path& old, const Path& next, const MergeOptions& options = {});

/// How much merging `next` into `old` would lose: mostly, the number of bare words that would become sets.
[[nodiscard]] std::size_t distance(Context& context, const Path& old, const Path& next);

}  // namespace brainscan::checkers::intervals

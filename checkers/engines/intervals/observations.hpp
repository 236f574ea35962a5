#pragma once

#include <boost/container/flat_map.hpp>

#include "checkers/engines/intervals/context.hpp"

namespace brainscan::checkers::intervals {

/// The sets of all states that have arrived at each location. After a whole search that has shown it every arrival
/// there, they are invariants.
class Observations {
 public:
  void observe(Context& context, const WorkItem& item);

  /// What has been seen of a slot of `item` at its location, or null.
  [[nodiscard]] const domains::IntervalSet* find(const WorkItem& item, domains::Slot slot) const;
  /// By ascending location. Sets that hold every word are left out.
  [[nodiscard]] std::vector<Invariant> invariants(const domains::ProgramInfo& info) const;

 private:
  struct Seen {
    /// An element of the tape is known by its distance from the cursor.
    boost::container::flat_map<domains::Slot, domains::IntervalSet> sets;
    /// For each array, what the elements that are not in `sets` have been. Empty once there are too many to list.
    std::vector<domains::IntervalSet> other_elements;
  };

  static void add_elements(Context& context, domains::Valuation& valuation, const WorkItem& item, Seen& seen);

  tsl::robin_map<ir::LocationId, Seen> seen_;
};

/// Who watches a search, and what it may use of an earlier one.
struct Observers {
  /// If set, it is shown each arrival at a location that has a flag in `locations`, or else at a loop head.
  Observations* observations = nullptr;
  const std::vector<std::uint8_t>* locations = nullptr;
  /// What an earlier search has observed. Widening stops there, which is how this engine narrows.
  const Observations* limits = nullptr;
  /// So many of the states that pass loop heads are posted, to show how they grow.
  unsigned iterations_to_post = 0;
};

[[nodiscard]] ValueSet to_value_set(const domains::IntervalSet& set);

/// The sets of one state.
[[nodiscard]] Invariant describe(Context& context, const WorkItem& item);

}  // namespace brainscan::checkers::intervals

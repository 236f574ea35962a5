#pragma once

#include <boost/container/flat_map.hpp>

#include "checkers/engines/intervals/slots.hpp"

namespace brainscan::checkers::intervals {

/// The sets of all paths that have arrived at each location. After a whole search that has shown it every arrival
/// there, they are invariants.
class Observations {
 public:
  void observe(Context& context, const Path& path);

  /// What has been seen of a slot of `path` at its location, or null.
  [[nodiscard]] const domains::IntervalSet* find(const Subject& subject, const Path& path, Slot slot) const;
  /// By ascending location. Sets that hold every word are left out.
  [[nodiscard]] std::vector<Invariant> invariants(const Subject& subject) const;

 private:
  struct Seen {
    /// An element of the tape is known by its distance from the cursor.
    boost::container::flat_map<Slot, domains::IntervalSet> sets;
    /// For each array, what the elements that are not in `sets` have been. Empty once there are too many to list.
    std::vector<domains::IntervalSet> other_elements;
  };

  static void add_elements(Context& context, domains::Valuation& valuation, const Path& path, Seen& seen);

  tsl::robin_map<ir::LocationId, Seen> seen_;
};

[[nodiscard]] ValueSet to_value_set(const domains::IntervalSet& set);

/// The sets of one path.
[[nodiscard]] Invariant describe(Context& context, const Path& path);

}  // namespace brainscan::checkers::intervals

#pragma once

#include <vector>

#include "domains/memory.hpp"
#include "ir/system.hpp"

namespace brainscan::domains {

/// A run, or a set of runs, on arrival at a location.
struct State {
  ir::LocationId location = ir::no_id;
  /// One for each variable. Those of arrays are unused.
  std::vector<Value> values;
  /// One for each array variable, in the order of their ids: see `Code::array_of`.
  std::vector<Memory> arrays;
  /// The locations of the calls under way, outermost first.
  std::vector<ir::LocationId> calls;
  /// The number of steps taken is the sum of these two. The second takes the costs that had shadows.
  ir::Step steps = 0;
  Value more_steps;

  /// A copy for another thread.
  [[nodiscard]] State clone() const {
    State copy{location, values, {}, calls, steps, more_steps};
    for (const Memory& array : arrays) copy.arrays.push_back(array.clone());
    return copy;
  }
};

/// For finding equal or similar states. All shadows count as one. Of the arrays, only the elements that differ from
/// those of `base` count, so that a large memory costs nothing. Adds the pages that it has looked at to `pages_read`.
[[nodiscard]] std::size_t hash(const State& state, const State& base, std::uint64_t& pages_read);

}  // namespace brainscan::domains

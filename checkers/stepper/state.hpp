#pragma once

#include <vector>

#include "domains/memory.hpp"
#include "ir/system.hpp"

namespace brainscan::checkers {

/// A run, or a set of runs, on arrival at a location.
struct State {
  ir::LocationId location = ir::no_id;
  /// One for each variable. Those of arrays are unused.
  std::vector<domains::Value> values;
  /// One for each array variable, in the order of their ids: see `Code::array_of`.
  std::vector<domains::Memory> arrays;
  /// The locations of the calls under way, outermost first.
  std::vector<ir::LocationId> calls;
  /// The number of steps taken is the sum of these two. The second takes the costs that had shadows.
  ir::Step steps = 0;
  domains::Value more_steps;

  /// A copy for another thread.
  [[nodiscard]] State clone() const {
    State copy{location, values, {}, calls, steps, more_steps};
    for (const domains::Memory& array : arrays) copy.arrays.push_back(array.clone());
    return copy;
  }
};

}  // namespace brainscan::checkers

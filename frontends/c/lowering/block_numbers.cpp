#include "frontends/c/lowering/block_numbers.hpp"

#include <algorithm>
#include <numeric>

namespace brainscan::frontends::c {
namespace {

/// For each location, 1 if it creates a block or calls a procedure that may, and else 0.
std::vector<std::size_t> find_creators(const Unit& unit, std::span<const Body> bodies) {
  std::vector<std::vector<ir::LocationId>> calls_of(bodies.size());
  for (const Body& body : bodies) {
    for (const PendingCall& call : body.calls) calls_of[call.callee].push_back(call.location);
  }
  const std::vector<ir::Location>& locations = unit.system.locations;
  const auto creates = [&](const ir::Edge& edge) { return assigned_value(edge, unit.blocks.counter()) != ir::Term{}; };
  std::vector<ir::LocationId> pending;
  for (ir::LocationId location = 0; location < locations.size(); ++location) {
    if (std::ranges::any_of(locations[location].edges, creates)) pending.push_back(location);
  }
  std::vector<std::size_t> creators(locations.size());
  while (!pending.empty()) {
    const ir::LocationId location = pending.back();
    pending.pop_back();
    creators[location] = 1;
    std::vector<ir::LocationId>& calls = calls_of[locations[location].procedure];
    pending.insert(pending.end(), calls.begin(), calls.end());
    calls.clear();
  }
  return creators;
}

}  // namespace

void limit_block_numbers(Unit& unit, std::span<const Body> bodies) {
  if (unit.blocks.counter() == ir::no_id) return;
  const std::vector<std::size_t> creators = find_creators(unit, bodies);
  std::vector<std::size_t> creators_before(creators.size() + 1);
  std::partial_sum(creators.begin(), creators.end(), creators_before.begin() + 1);
  for (const Body& body : bodies) {
    for (const Loop& loop : body.loops) {
      if (creators[loop.head] == 0 && creators_before[loop.first] == creators_before[loop.end]) continue;
      unit.system.locations[loop.way_back].edges.front().assignments.push_back(unit.blocks.limited_counter());
    }
  }
}

}  // namespace brainscan::frontends::c

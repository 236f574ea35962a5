#include "frontends/cstar/lowering/tidy.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "frontends/cstar/syntax/program.hpp"

namespace brainscan::frontends::cstar {
namespace {

using ir::LocationId;

bool only_leads_on(const ir::Location& location) {
  if (location.is_shown || !location.sites.empty() || location.edges.size() != 1) return false;
  const ir::Edge& edge = location.edges.front();
  return edge.guard == ir::Terms::yes && edge.assignments.empty() && !edge.cost && !edge.effect &&
         edge.transfer == ir::Transfer::jump;
}

/// Applies `change` to each mention of a location.
template <class Change>
void change_references(ir::System& system, const Change& change) {
  const auto apply = [&](LocationId& location) {
    if (location != ir::no_id) location = change(location);
  };
  for (ir::Location& location : system.locations) {
    for (ir::Edge& edge : location.edges) {
      apply(edge.target);
      apply(edge.resume);
    }
  }
  for (auto& [address, location] : system.addresses) apply(location);
  for (ir::Procedure& procedure : system.procedures) apply(procedure.entry);
  apply(system.entry);
}

/// The search ends, because every loop tests a condition.
void bypass_labels(ir::System& system) {
  const auto next = [&](LocationId label) -> LocationId& { return system.locations[label].edges.front().target; };
  change_references(system, [&](LocationId first) {
    LocationId last = first;
    while (only_leads_on(system.locations[last])) last = next(last);
    // Shortening the chain keeps the time linear.
    while (first != last) first = std::exchange(next(first), last);
    return last;
  });
}

void remove_unreached(ir::System& system) {
  std::vector<bool> is_reached(system.locations.size());
  std::vector<LocationId> pending;
  for (const ir::Procedure& procedure : system.procedures) pending.push_back(procedure.entry);
  while (!pending.empty()) {
    const LocationId location = pending.back();
    pending.pop_back();
    if (location == ir::no_id || is_reached[location]) continue;
    is_reached[location] = true;
    for (const ir::Edge& edge : system.locations[location].edges)
      pending.insert(pending.end(), {edge.target, edge.resume});
  }
  std::erase_if(system.addresses, [&](const auto& address) { return !is_reached[address.second]; });

  std::vector<LocationId> numbers(system.locations.size(), ir::no_id);
  LocationId kept = 0;
  for (LocationId location = 0; location < numbers.size(); ++location) {
    if (!is_reached[location]) continue;
    if (kept != location) system.locations[kept] = std::move(system.locations[location]);
    numbers[location] = kept++;
  }
  system.locations.resize(kept);
  change_references(system, [&](LocationId location) { return numbers[location]; });
}

void sort_checks(ir::System& system) {
  std::vector<ir::CheckId> order(system.checks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, is_before, [&](ir::CheckId check) { return system.checks[check].position; });
  std::vector<ir::CheckId> numbers(order.size());
  std::vector<ir::Check> sorted;
  sorted.reserve(order.size());
  for (const ir::CheckId check : order) {
    numbers[check] = static_cast<ir::CheckId>(sorted.size());
    sorted.push_back(std::move(system.checks[check]));
  }
  system.checks = std::move(sorted);
  for (ir::Location& location : system.locations) {
    for (ir::Site& site : location.sites) {
      if (!site.is_assumption()) site.check = numbers[site.check];
    }
  }
}

}  // namespace

void tidy(ir::System& system) {
  bypass_labels(system);
  remove_unreached(system);
  sort_checks(system);
}

}  // namespace brainscan::frontends::cstar

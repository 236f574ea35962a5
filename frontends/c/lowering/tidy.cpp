#include "frontends/c/lowering/tidy.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {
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

/// The search ends, because every loop takes a step, or does something in the library.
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

void remove_unreached(ir::System& system, LocationId exited) {
  std::vector<bool> is_reached(system.locations.size());
  std::vector<LocationId> pending{system.entry};
  for (const ir::Procedure& procedure : system.procedures) pending.push_back(procedure.entry);
  while (!pending.empty()) {
    const LocationId location = pending.back();
    pending.pop_back();
    if (location == ir::no_id || is_reached[location]) continue;
    is_reached[location] = true;
    // A run would end there without a word, and all that should follow would be safe.
    if (location != exited && system.locations[location].edges.empty() && system.locations[location].sites.empty())
      throw std::logic_error("code that a run can reach was left out");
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

/// Gives a procedure that starts with a loop an entry before that loop. Provers take an arrival at an entry for a call.
void separate_entries(ir::System& system) {
  std::vector<bool> is_jumped_to(system.locations.size());
  for (const ir::Location& location : system.locations) {
    for (const ir::Edge& edge : location.edges) {
      const LocationId next = edge.transfer == ir::Transfer::call ? edge.resume : edge.target;
      if (next != ir::no_id) is_jumped_to[next] = true;
    }
  }
  std::map<LocationId, LocationId> entries;
  for (ir::Location& location : system.locations) {
    for (ir::Edge& edge : location.edges) {
      if (edge.transfer != ir::Transfer::call || !is_jumped_to[edge.target]) continue;
      edge.target = entries.try_emplace(edge.target, is_jumped_to.size() + entries.size()).first->second;
    }
  }
  system.locations.resize(is_jumped_to.size() + entries.size());
  for (const auto& [head, entry] : entries) {
    const ir::Location& loop = system.locations[head];
    system.locations[entry] = {.edges = {{.target = head}}, .position = loop.position, .procedure = loop.procedure};
    system.procedures[loop.procedure].entry = entry;
    if (system.entry == head) system.entry = entry;
  }
}

/// Those of one kind at one place become one.
void sort_checks(ir::System& system) {
  std::vector<ir::CheckId> order(system.checks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, is_before, [&](ir::CheckId check) { return system.checks[check].position; });
  std::vector<ir::CheckId> numbers(order.size());
  std::vector<ir::Check> sorted;
  sorted.reserve(order.size());
  std::size_t first_at_place = 0;
  for (const ir::CheckId id : order) {
    ir::Check& check = system.checks[id];
    if (!sorted.empty() && sorted.back().position != check.position) first_at_place = sorted.size();
    const auto same =
        std::find_if(sorted.begin() + static_cast<std::ptrdiff_t>(first_at_place), sorted.end(),
                     [&](const ir::Check& other) { return other.kind == check.kind && other.name == check.name; });
    numbers[id] = static_cast<ir::CheckId>(same - sorted.begin());
    if (same == sorted.end()) sorted.push_back(std::move(check));
  }
  system.checks = std::move(sorted);
  for (ir::Location& location : system.locations) {
    for (ir::Site& site : location.sites) {
      if (!site.is_assumption()) site.check = numbers[site.check];
    }
  }
}

}  // namespace

void tidy(ir::System& system, LocationId exited) {
  bypass_labels(system);
  remove_unreached(system, exited);
  separate_entries(system);
  sort_checks(system);
}

}  // namespace brainscan::frontends::c

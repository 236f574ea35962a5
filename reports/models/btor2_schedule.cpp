#include "reports/models/btor2_schedule.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

namespace brainscan::reports {
namespace {

using ir::LocationId;

struct Move {
  LocationId target;
  bool may_be_free;  ///< Of cost.
  bool may_step;
};

using Moves = std::vector<std::vector<Move>>;

Moves moves_of(const ir::System& system, const Schedule& schedule) {
  Moves moves(system.locations.size() + 1);
  const auto bounds = [&](ir::Term steps) {
    return steps ? system.terms.bounds(steps) : ir::Bounds::exactly(0, ir::word_width);
  };
  for (LocationId from = 0; from < schedule.hub; ++from) {
    for (const ir::Site& site : system.locations[from].sites) {
      if (bounds(site.delay).greatest() > 0) throw std::invalid_argument("a site lies within an edge of several steps");
    }
    for (const ir::Edge& edge : system.locations[from].edges) {
      const ir::Bounds cost = bounds(edge.cost);
      if (cost.greatest() > 1) throw std::invalid_argument("an edge takes several steps");
      moves[from].push_back({schedule.target_of(edge), cost.least() == 0, cost.greatest() == 1});
    }
  }
  for (const auto& [address, location] : system.addresses) moves.back().push_back({location, true, false});
  return moves;
}

/// Reverse postorder along the free moves, but with the hub between the locations that reach it and the rest. Cycles
/// through it are mostly spurious, and this way they are cut where they leave it, which is the move that no run makes.
std::vector<LocationId> ordered(const Moves& moves, LocationId hub) {
  std::vector<LocationId> order;
  std::vector<bool> is_seen(moves.size());
  std::vector<bool> reaches_hub(moves.size());
  is_seen[hub] = reaches_hub[hub] = true;
  std::vector<std::pair<LocationId, std::size_t>> stack;
  for (LocationId root = 0; root < hub; ++root) {
    if (!is_seen[root]) stack.emplace_back(root, 0);
    while (!stack.empty()) {
      const auto [location, next] = stack.back();
      is_seen[location] = true;
      if (next < moves[location].size()) {
        ++stack.back().second;
        const Move& move = moves[location][next];
        if (move.may_be_free && !is_seen[move.target]) stack.emplace_back(move.target, 0);
        continue;
      }
      reaches_hub[location] = std::ranges::any_of(
          moves[location], [&](const Move& move) { return move.may_be_free && reaches_hub[move.target]; });
      order.push_back(location);
      stack.pop_back();
    }
  }
  std::ranges::reverse(order);
  order.push_back(hub);
  std::stable_partition(order.begin(), order.end(), [&](LocationId location) { return reaches_hub[location]; });
  return order;
}

/// The fewest steps to each node if all guards held, or `most_steps`.
std::vector<ir::Step> distances(const Moves& moves, LocationId entry) {
  std::vector<ir::Step> steps(moves.size(), ir::most_steps);
  steps[entry] = 0;
  for (std::deque<LocationId> queue{entry}; !queue.empty();) {
    const LocationId from = queue.front();
    queue.pop_front();
    for (const Move& move : moves[from]) {
      const ir::Step arrival = steps[from] + (move.may_be_free ? 0 : 1);
      if (arrival >= steps[move.target]) continue;
      steps[move.target] = arrival;
      queue.insert(move.may_be_free ? queue.begin() : queue.end(), move.target);
    }
  }
  return steps;
}

std::vector<Schedule::Stretch> stretches_of(const ir::System& system, const std::vector<LocationId>& starts) {
  // A test for a range is larger than a few tests for equality.
  constexpr std::size_t shortest_stretch = 4;
  const auto repeats = [&](std::size_t index, std::size_t first) {
    const ir::Location& location = system.locations[starts[index]];
    if (index + 1 == starts.size() || !location.sites.empty() || location.edges.size() != 1) return false;
    const ir::Edge& edge = location.edges[0];
    return edge.guard == ir::Terms::yes && !edge.effect && edge.target == starts[index + 1] &&
           system.terms.word(edge.cost) == ir::Word{1} &&
           edge.assignments == system.locations[starts[first]].edges[0].assignments;
  };
  std::vector<Schedule::Stretch> stretches;
  for (std::size_t first = 0; first < starts.size(); first += stretches.back().length) {
    std::size_t length = 0;
    while (repeats(first + length, first)) ++length;
    stretches.push_back({first, length < shortest_stretch ? 1 : length});
  }
  return stretches;
}

}  // namespace

Schedule::Schedule(const ir::System& system) : hub(static_cast<LocationId>(system.locations.size())) {
  const Moves moves = moves_of(system, *this);
  order = ordered(moves, hub);
  ranks.resize(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;

  const std::vector<ir::Step> steps = distances(moves, system.entry);
  std::vector<bool> is_start(moves.size());
  is_start[system.entry] = true;
  bool is_hub_reached_freely = false;
  // The hub comes last, when all moves to it have been seen.
  for (LocationId from = 0; from <= hub; ++from) {
    if (steps[from] == ir::most_steps) continue;
    for (const Move& move : moves[from]) {
      const bool is_free = from == hub ? is_hub_reached_freely : move.may_be_free;
      const bool cuts = is_free && is_cut(from, move.target);
      if (cuts) earliest_cut = std::min(earliest_cut.value_or(ir::most_steps), steps[from]);
      if (cuts || move.may_step || (from == hub && is_start[hub])) is_start[move.target] = true;
      is_hub_reached_freely = is_hub_reached_freely || (is_free && move.target == hub);
    }
  }
  for (LocationId location = 0; location < hub; ++location) {
    if (is_start[location]) starts.push_back(location);
  }
  stretches = stretches_of(system, starts);
}

}  // namespace brainscan::reports

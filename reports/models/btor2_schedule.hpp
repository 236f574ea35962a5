#pragma once

#include <optional>
#include <vector>

#include "ir/system.hpp"

namespace brainscan::reports {

/// How the edges of a system with single steps make up transitions: any number that take no step, then one that does.
/// Its nodes are the locations and a hub, which all computed jumps lead to and which leads to every address.
struct Schedule {
  /// Throws std::invalid_argument if an edge may take several steps, or a site is delayed.
  explicit Schedule(const ir::System& system);

  [[nodiscard]] ir::LocationId target_of(const ir::Edge& edge) const {
    return edge.computed_target ? hub : edge.target;
  }
  /// Whether a move that takes no step closes a cycle of such moves, and so must end its transition all the same.
  [[nodiscard]] bool is_cut(ir::LocationId from, ir::LocationId to) const { return ranks[to] <= ranks[from]; }

  ir::LocationId hub;
  /// The moves that take no step and are not cut lead forwards in it.
  std::vector<ir::LocationId> order;
  std::vector<std::size_t> ranks;
  /// The locations at which a transition can start, ascending.
  std::vector<ir::LocationId> starts;
  /// Cuts `starts` up. A stretch of several is a straight line of equal steps, such as `++++`, without sites or
  /// effects.
  struct Stretch {
    std::size_t first, length;
  };
  std::vector<Stretch> stretches;
  /// No run takes a cut move with fewer steps behind it. Empty if none ever does.
  std::optional<ir::Step> earliest_cut;
};

}  // namespace brainscan::reports

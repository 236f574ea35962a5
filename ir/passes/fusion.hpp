#pragma once

#include "ir/flow.hpp"
#include "ir/passes/composer.hpp"

namespace brainscan::ir {

/// Fuses straight-line code into blocks: an edge absorbs the location that it alone leads to. The absorbed location
/// stays as it is, so a computed jump into the middle of a block still finds its way.
class Fusion {
 public:
  /// It calls `poll` now and then.
  Fusion(System& system, const Flow& flow, std::function<void()> poll);

  /// Makes the location's edges as long as they can be.
  void fuse(LocationId location);
  /// Fuses each location that has not been absorbed.
  void fuse_all();

  /// For a pass that rewires the graph in between.
  LocationId add_successor(LocationId of, Location location);
  void note_removed_edge_to(LocationId target) { --predecessors_[target]; }
  [[nodiscard]] bool has_one_predecessor(LocationId location) const { return predecessors_[location] == 1; }

 private:
  [[nodiscard]] bool may_absorb(LocationId from, const Edge& edge) const;
  bool absorb(LocationId from, std::size_t edge_index);

  System& system_;
  std::function<void()> poll_;
  std::size_t attempts_ = 0;
  Composer composer_;
  std::vector<LocationId> order_;
  std::vector<std::uint32_t> predecessors_;
  std::vector<bool> is_expected_;
  std::vector<bool> is_absorbed_;
};

}  // namespace brainscan::ir

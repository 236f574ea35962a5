#pragma once

#include <vector>

#include "ir/system.hpp"

namespace brainscan::ir {

/// The shape of a system's control flow within procedures: a call counts as an edge to where it resumes.
/// Cycles through calls and through computed targets are not seen, so an engine that must end watches those itself.
class Flow {
 public:
  explicit Flow(const System& system);

  /// The place in a weak topological order (Bourdoncle, 1993): edges lead upwards unless they go back to a loop head,
  /// and a loop's locations are adjacent, with its head first.
  [[nodiscard]] std::uint32_t rank(LocationId location) const { return places_[location].rank; }
  [[nodiscard]] const std::vector<LocationId>& in_order() const { return order_; }
  /// Every cycle passes a loop head.
  [[nodiscard]] bool is_loop_head(LocationId location) const { return places_[location].is_loop_head; }
  /// For a loop head, the highest rank in its loop.
  [[nodiscard]] std::uint32_t last_rank(LocationId head) const { return places_[head].last_rank; }
  /// The order in which a worklist should take states so that runs meet again: by rank, but a state that has come
  /// round to a loop head waits behind the rest of that loop, and behind those that have come round an inner one.
  [[nodiscard]] std::uint64_t turn(LocationId location, bool came_round) const {
    return came_round ? std::uint64_t{last_rank(location)} << 32U | ~rank(location)
                      : std::uint64_t{rank(location)} << 32U;
  }
  /// The head of the innermost loop around a location, itself aside, or `no_id`.
  [[nodiscard]] LocationId enclosing_loop(LocationId location) const { return places_[location].loop; }
  /// Whether runs can meet here: several edges lead here, or calls or returns do.
  [[nodiscard]] bool is_join(LocationId location) const { return places_[location].is_join; }
  /// Whether a run can get here if each computed target is where some call resumes.
  [[nodiscard]] bool is_expected(LocationId location) const { return places_[location].is_expected; }

 private:
  struct Place {
    std::uint32_t rank = 0;
    std::uint32_t last_rank = 0;
    LocationId loop = no_id;
    bool is_loop_head = false;
    bool is_join = false;
    bool is_expected = false;
  };

  void mark_expected_and_joins(const System& system);
  void number(const std::vector<LocationId>& postorder);
  void mark_head(LocationId head, std::uint32_t last_rank);

  std::vector<Place> places_;
  std::vector<LocationId> order_;
};

}  // namespace brainscan::ir

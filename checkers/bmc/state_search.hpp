#pragma once

#include <tsl/robin_map.h>

#include <queue>

#include "checkers/fuzz/trials.hpp"

namespace brainscan::checkers {

/// Follows every run concretely, the one with the fewest steps first. At a read it tries each byte and the end of the
/// input, unless a run has been there in the same state after no more steps. That is Dijkstra's algorithm on the
/// program's states, and it beats merging where few states are left after each byte. The board must have the end of its
/// opening.
class StateSearch {
 public:
  explicit StateSearch(Board& board);

  /// Works until `edges()` reaches `limit`. If no run is left, the checks that never failed are safe.
  void work(std::uint64_t limit);

  [[nodiscard]] std::uint64_t edges() const { return trials_.edges() + edges_for_hashing_; }
  /// Runs are left, and not too many.
  [[nodiscard]] bool is_promising() const { return !waiting_.empty() && !has_overflowed_; }
  [[nodiscard]] bool is_finished() const { return waiting_.empty(); }
  [[nodiscard]] bool has_read_twice() const { return has_read_twice_; }
  /// Every run has been followed for this many steps, or to its end.
  [[nodiscard]] std::optional<ir::Step> covered() const;
  void post_statistics() const { trials_.post_statistics(); }

 private:
  /// An input is a list of these, from its last byte back.
  struct Byte {
    std::uint32_t previous = ir::no_id;
    std::uint8_t value = 0;
  };
  struct Run {
    State state;
    std::uint32_t last_byte = ir::no_id;
    bool has_input_ended = false;
    const ir::Effect* read = nullptr;  ///< If it has just read, and the results are still to be chosen.
    std::uint64_t edges = 0;           ///< For its next stretch.
  };
  struct Later {
    bool operator()(const std::shared_ptr<Run>& a, const std::shared_ptr<Run>& b) const {
      return a->state.steps > b->state.steps;
    }
  };

  void expand(const Run& run);
  void follow(const Run& run, std::optional<std::uint8_t> byte = {});
  bool is_new(const std::shared_ptr<Run>& run);
  std::size_t hash(const State& state);

  Board& board_;
  Trials trials_;

  std::vector<Byte> bytes_;
  std::priority_queue<std::shared_ptr<Run>, std::vector<std::shared_ptr<Run>>, Later> waiting_;
  tsl::robin_map<std::size_t, std::shared_ptr<Run>> seen_;
  std::uint64_t edges_for_hashing_ = 0;
  bool has_read_twice_ = false;
  bool has_overflowed_ = false;
};

}  // namespace brainscan::checkers

#pragma once

#include "checkers/fuzz/concolic.hpp"
#include "checkers/fuzz/exhaustion.hpp"
#include "checkers/fuzz/mutator.hpp"

namespace brainscan::checkers {

/// Testing: one input for each run. It takes turns between trying every short input and coverage-guided mutation, and
/// goes concolic when mutation stalls. The same seed gives the same runs. The board must have the end of its opening.
class Fuzzer {
 public:
  explicit Fuzzer(Board& board);

  /// Works until the board has no open check or stops it.
  void work();
  /// A first look that takes a fraction of a millisecond.
  void glance();
  void post_statistics() const;

 private:
  [[nodiscard]] bool is_done() const { return board_.should_stop() || board_.open_checks() == 0; }
  [[nodiscard]] bool has_stalled() const;
  void mutate(std::uint64_t edges);
  void go_concolic();
  void try_input(Input input, std::uint64_t edges);
  bool note_coverage();
  void shrink_and_post(Input input, ir::CheckId check, ir::Step step, std::uint64_t edges);

  Board& board_;
  Trials trials_;
  Exhaustion exhaustion_;
  Mutator mutator_;
  std::unique_ptr<Concolic> concolic_;
  std::vector<Input> corpus_{1};
  std::deque<Input> to_follow_{1};  ///< Concolically.
  std::uint64_t concolic_rests_until_ = 0;
  /// For each edge, the orders of magnitude of the counts that runs have reached.
  std::vector<std::uint8_t> seen_;
  std::uint64_t mutations_ = 0;
  std::uint64_t edges_to_last_news_ = 0;
  std::size_t most_bytes_read_ = 0;
};

}  // namespace brainscan::checkers

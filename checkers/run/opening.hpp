#pragma once

#include "checkers/board.hpp"
#include "checkers/stepper/instances.hpp"

namespace brainscan::checkers {

/// What a program does before it first reads is the same in every run. The concrete interpreter runs it once, and the
/// engines and replays start where it ends. A program that never reads is decided by it alone.
class Opening {
 public:
  /// Whether a board's program has one: it is driven by bytes, and the concreteness checks are on.
  [[nodiscard]] static bool applies(const Board& board);

  /// Verdicts are posted in the name of `engine`.
  Opening(Board& board, Engine engine);

  /// Runs for a fraction of a millisecond, which is all that most openings take.
  void begin() { advance(1); }
  /// Afterwards the board has its end, or nothing is left to do.
  void finish();

 private:
  /// These give whether it is over.
  bool advance(std::uint64_t slices);
  bool run_slice();
  void post_failures();
  void conclude();

  Board& board_;
  Engine engine_;
  domains::Concrete domain_;
  Stepper<domains::Concrete> stepper_;
  std::vector<std::uint8_t> reads_at_;
  std::vector<std::optional<ir::Step>> failing_steps_;
  std::vector<std::pair<ir::CheckId, ir::Step>> unposted_;
  bool is_over_ = false;
  bool has_ended_ = false;
};

}  // namespace brainscan::checkers

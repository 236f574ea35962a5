#pragma once

#include "checkers/board.hpp"
#include "checkers/stepper/instances.hpp"

namespace brainscan::checkers {

using Input = std::vector<std::uint8_t>;

/// Runs one input after another on the concrete interpreter, each from the end of the board's opening.
class Trials {
 public:
  struct Outcome {
    bool has_ended = false;
    bool is_past_bound = false;
    bool wanted_more = false;  ///< It read beyond the input.
    std::size_t bytes_read = 0;
    ir::Step steps = 0;
    /// The failures that would be news to the board.
    std::vector<std::pair<ir::CheckId, ir::Step>> news;
  };

  /// Findings are posted in the name of `engine`. The fuzzer's runs count the edges that they take.
  Trials(Board& board, Engine engine);

  /// Follows the run for at most about `edges` edges. The result is valid until the next call.
  const Outcome& run(const Input& input, std::uint64_t edges);
  /// Has the board replay `input` up to `step`.
  void post(Input input, ir::Step step);

  /// How often the last run took each edge of a branch.
  [[nodiscard]] std::span<const std::uint8_t> coverage() const;
  /// The work done so far, in edges. Starting a run counts as a few.
  [[nodiscard]] std::uint64_t edges() const { return edges_; }
  [[nodiscard]] Engine engine() const { return engine_; }
  /// Some run failed a check past the bound, which is not reported, and not safe either.
  [[nodiscard]] bool has_failed_late() const { return has_failed_late_; }
  void post_statistics() const;

 private:
  bool passes_site();
  void read(const Input& input);

  Board& board_;
  Engine engine_;
  domains::Concrete domain_;
  Stepper<domains::Concrete> stepper_;
  State start_;
  std::vector<std::uint8_t> coverage_;
  Outcome outcome_;
  bool has_failed_late_ = false;
  std::uint64_t edges_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace brainscan::checkers

#pragma once

#include "checkers/portfolio/result_store.hpp"
#include "checkers/stepper/instances.hpp"

namespace brainscan::checkers {

using Input = std::vector<std::uint8_t>;

/// Runs one input after another on the concrete interpreter, each from the end of the concrete prefix.
class ConcreteRunner {
 public:
  struct Outcome {
    bool has_ended = false;
    bool is_past_bound = false;
    bool wanted_more = false;  ///< It read beyond the input.
    std::size_t bytes_read = 0;
    const ir::Effect* read = nullptr;  ///< The one at which `run_to_read` has stopped.
    /// The failures that would be news to the store.
    std::vector<std::pair<ir::CheckId, ir::Step>> news;
  };

  /// Findings are posted in the name of `engine`. The fuzzer's runs count the edges that they take.
  ConcreteRunner(ResultStore& store, Engine engine);

  /// Follows the run for at most about `edges` edges. The result is valid until the next call.
  const Outcome& run(const Input& input, std::uint64_t edges) { return follow(start_, &input, edges); }
  /// The same from any state, but only to the end of the next edge that reads, whose results are 0.
  const Outcome& run_to_read(const State& state, std::uint64_t edges) { return follow(state, nullptr, edges); }
  [[nodiscard]] const State& start() const { return start_; }
  /// Where the last run has stopped, if it has not ended.
  [[nodiscard]] State save() { return stepper_.save(); }
  /// Has the store replay `input` up to `step`.
  void post(Input input, ir::Step step);
  /// For when no run is left to follow. It does nothing if one has passed the bound.
  void post_the_rest_safe(const std::shared_ptr<const Proof>& proof);

  /// How often the last run took each edge of a branch.
  [[nodiscard]] std::span<const std::uint8_t> coverage() const;
  /// The work done so far, in edges. Starting a run counts as a few.
  [[nodiscard]] std::uint64_t edges() const { return edges_; }
  void post_statistics() const;

 private:
  const Outcome& follow(const State& state, const Input* input, std::uint64_t edges);
  bool passes_site();
  void read(const Input& input);

  ResultStore& store_;
  Engine engine_;
  domains::Concrete domain_;
  Stepper<domains::Concrete> stepper_;
  State start_;
  std::vector<std::uint8_t> coverage_;
  Outcome outcome_;
  std::vector<bool> is_news_;     ///< For each check, whether it is in the outcome.
  std::vector<bool> has_failed_;  ///< In any run, whether or not a replay has confirmed it.
  /// Some run was cut at the bound, or failed a check past it, which is not reported and not safe either.
  bool has_passed_bound_ = false;
  std::uint64_t edges_ = 0;
  std::uint64_t next_poll_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace brainscan::checkers

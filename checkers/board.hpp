#pragma once

#include <atomic>
#include <mutex>

#include "checkers/check.hpp"
#include "checkers/rota.hpp"
#include "checkers/stepper/state.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::checkers {

/// Where the engines that work on one system post what they have established. Any thread may call any member.
/// A post that contradicts an earlier one throws InternalError.
class Board {
 public:
  /// `plain` is the system as the front end made it, and `program` is what the engines run. All must outlive the board.
  Board(const ir::System& plain, const ir::Program& program, const Options& options,
        std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

  [[nodiscard]] const ir::System& plain() const { return *plain_; }
  [[nodiscard]] const ir::Program& program() const { return *program_; }
  [[nodiscard]] const Options& options() const { return *options_; }

  [[nodiscard]] Rota& rota() { return rota_; }

  /// Engines ask this every millisecond or so, and return when it holds. It is also where they rest between turns.
  [[nodiscard]] bool should_stop() const {
    Rota::await_turn();
    return stopping_.load(std::memory_order_relaxed);
  }
  /// `reason` goes to the checks about which nothing has been said. The first one given counts.
  void stop(std::string_view reason);
  /// Stops if time is up or the user has interrupted. Gives `should_stop()`.
  bool stop_if_due();
  /// Whether the check is neither safe nor unsafe yet.
  [[nodiscard]] bool is_open(ir::CheckId check) const { return !decided_[check].load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t open_checks() const { return open_checks_.load(std::memory_order_relaxed); }
  /// The step of the earliest failure confirmed for the check.
  [[nodiscard]] std::optional<ir::Step> failing_step(ir::CheckId check) const;

  /// Whether findings must be at their smallest steps, as they must with `--engine bmc` unless it stops at the first.
  [[nodiscard]] bool wants_smallest_steps() const {
    return options_->engine == Engine::bmc && !options_->stop_at_first;
  }
  /// Whether a failure of the check at `step` would add to the result.
  [[nodiscard]] bool would_be_news(ir::CheckId check, ir::Step step) const {
    return is_open(check) ||
           (wants_smallest_steps() && check != plain_->out_of_memory && step < failing_step(check).value_or(0));
  }

  /// The concrete state in which every run first reads: see `Opening`. It is posted once, and each caller gets a clone.
  void post_end_of_opening(const State& state);
  [[nodiscard]] bool has_opening() const { return has_opening_; }
  [[nodiscard]] std::optional<State> end_of_opening() const;

  /// Replays `witness` for up to `step_limit` steps, and makes each check that fails on the way unsafe, or moves its
  /// finding to an earlier step. Gives the checks that failed. This is the only way to `unsafe`.
  std::vector<ir::CheckId> try_witness(Engine engine, const Witness& witness, ir::Step step_limit,
                                       std::optional<unsigned> rung = {});
  void post_safe(Engine engine, ir::CheckId check, std::optional<unsigned> rung = {});
  /// No run fails the check within `bound` steps. A bound just below the step of its finding makes that minimal.
  void post_bound(Engine engine, ir::CheckId check, ir::Step bound);
  /// Replaces an earlier alarm.
  void post_alarm(ir::CheckId check, Alarm alarm, unsigned rung);
  /// Why an engine has ended without deciding everything.
  void post_reason(Engine engine, std::string reason);

  /// Replaces earlier ones. They hold for every run, so other engines may rely on them.
  void post_invariants(std::vector<Invariant> invariants);
  [[nodiscard]] std::vector<Invariant> invariants() const;
  void post_iteration(Iteration iteration);
  void post_growth(Growth growth);
  /// Adds to a statistic.
  void count(std::string_view name, std::uint64_t amount);

  [[nodiscard]] Result result() const;
  /// Calls `Options::on_progress`.
  void report_progress() const;

 private:
  /// Results speak of `plain`, which lacks the locations that the passes have added.
  void make_plain(ir::LocationId& location) const;
  void decide(ir::CheckId check);
  void account_for_memory(Result& result) const;
  [[noreturn]] void contradiction(ir::CheckId check, std::string_view claim) const;
  void post_finding(Engine engine, ir::CheckId check, std::shared_ptr<Finding> finding, std::optional<unsigned> rung);

  const ir::System* plain_;
  const ir::Program* program_;
  const Options* options_;
  /// For each added location, one of `plain` that leads to it.
  std::vector<ir::LocationId> added_after_;
  std::chrono::steady_clock::time_point deadline_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::atomic<bool>> decided_;
  std::atomic<std::size_t> open_checks_;
  std::atomic<bool> has_opening_ = false;
  State end_of_opening_;
  Rota rota_;
  mutable std::mutex mutex_;
  Result result_;
  std::size_t unsafe_checks_ = 0;
  std::string stop_reason_;
  std::string engine_reason_;
};

/// Thrown by an engine that finds a run which breaks `ir::Program::trusts_returns`. The check then starts again without
/// that trust.
struct UnexpectedJump {};

}  // namespace brainscan::checkers

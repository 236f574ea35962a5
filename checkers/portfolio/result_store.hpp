#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "checkers/check.hpp"
#include "checkers/stepper/state.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::checkers {

struct TransitionRelation;

/// Where the engines that work on one system post what they have established, and all that they share. Any thread may
/// call any member. A post that contradicts an earlier one throws InternalError.
class ResultStore {
 public:
  static constexpr std::string_view out_of_memory = "the memory limit was reached";

  /// `plain` is the system as the front end made it, and `program` is what the engines run. All must outlive the store.
  /// Without a deadline, `Options::timeout` counts from now.
  ResultStore(const ir::System& plain, const ir::Program& program, const Options& options,
              std::optional<Clock::time_point> deadline = {});

  [[nodiscard]] const ir::System& plain() const { return *plain_; }
  [[nodiscard]] const ir::Program& program() const { return *program_; }
  [[nodiscard]] const Options& options() const { return *options_; }

  // When to stop. No thread watches the limits, so engines poll at least every few milliseconds.

  [[nodiscard]] Clock::time_point now() const { return options_->now(); }
  /// Stops if time or memory is up or the user has interrupted, and reports progress. Gives the time.
  Clock::time_point poll_limits() const {
    const Clock::time_point time = now();
    if (time >= next_look_.load(std::memory_order_relaxed)) look_at_limits(time);
    return time;
  }
  [[nodiscard]] bool has_stopped() const { return has_stopped_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool should_stop() const {
    poll_limits();
    return has_stopped();
  }
  /// `reason` goes to the checks about which nothing has been said. The first one given counts.
  void stop(std::string_view reason) const;

  // What is left to do.

  /// Whether the check is neither safe nor unsafe yet.
  [[nodiscard]] bool is_open(ir::CheckId check) const { return !decided_[check].load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t open_checks() const { return open_checks_.load(std::memory_order_relaxed); }
  /// The step of the earliest failure confirmed for the check.
  [[nodiscard]] std::optional<ir::Step> failing_step(ir::CheckId check) const;
  /// The first step at which no bound rules out a failure of the check.
  [[nodiscard]] ir::Step first_open_step(ir::CheckId check) const { return first_open_steps_[check]; }
  /// Whether findings must be at their smallest steps, as they must with `--engine bmc` unless it stops at the first.
  [[nodiscard]] bool wants_smallest_steps() const {
    return options_->engine == Engine::bmc && !options_->stop_at_first;
  }
  /// Whether a failure of the check at `step` would add to the result.
  [[nodiscard]] bool would_be_news(ir::CheckId check, ir::Step step) const {
    return is_open(check) ||
           (wants_smallest_steps() && check != plain_->out_of_memory && step < failing_step(check).value_or(0));
  }
  /// The last step, within `Options::bound`, at which any failure is possible and would be news.
  [[nodiscard]] std::optional<ir::Step> last_wanted_step() const;

  // Verdicts.

  /// Replays `witness` for up to `step_limit` steps, and makes each check that fails on the way unsafe, or moves its
  /// finding to an earlier step. Gives the checks that failed. This is the only way to `unsafe`.
  std::vector<ir::CheckId> try_witness(Engine engine, const Witness& witness, ir::Step step_limit,
                                       std::optional<unsigned> rung = {});
  /// `proof` says why. Under `Options::needs_evidence`, a post without evidence is ignored.
  void post_safe(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof = {},
                 std::optional<unsigned> rung = {});
  /// No run fails the check within `bound` steps. A bound just below the step of its finding makes that minimal.
  void post_bound(Engine engine, ir::CheckId check, ir::Step bound);
  /// No input of at most so many bytes fails the check.
  void post_input_bound(ir::CheckId check, std::size_t bytes);
  /// Replaces an earlier alarm.
  void post_alarm(ir::CheckId check, Alarm alarm, unsigned rung);
  /// Nobody needs a verdict on the check any more, so it is no longer open.
  void withdraw(ir::CheckId check) { decide(check); }
  /// Why an engine has ended without deciding everything.
  void post_reason(Engine engine, std::string reason);

  // Verdicts on loops. The posts above leave their checks alone, since it says nothing about them that no site fails.
  // The exception is a `proof_by_exhaustion`.

  /// No run stays in the loop for ever, nor in one inside it.
  void post_loop_ends(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof);
  /// For a run that the engine has proved never to leave `lasso.loop` from `step` on. It is replayed that far and
  /// through one round, which makes that loop and those around it unsafe. Gives whether the replay agreed.
  bool try_lasso(Engine engine, const Witness& witness, ir::Step step, const Lasso& lasso);
  [[nodiscard]] bool is_safe(ir::CheckId check) const;

  // What engines hand to each other. Each of these posts is news, which wakes the engines that wait.

  /// Changes with each news.
  [[nodiscard]] std::uint64_t news() const { return news_; }

  /// The state in which every run first reads. It is posted once, and each caller gets a clone.
  void post_end_of_prefix(const State& state);
  [[nodiscard]] bool has_prefix() const { return has_prefix_; }
  [[nodiscard]] std::optional<State> end_of_prefix() const;

  /// BMC and the explicit search take turns by work instead of time, so that the verdict at a bound never varies. BMC
  /// says up to how many edges the search may go, and waits until that has answered with 0.
  void post_explicit_budget(std::uint64_t edges);
  [[nodiscard]] std::uint64_t explicit_budget() const { return explicit_budget_; }

  /// Sets that hold in every run. They replace earlier ones.
  void post_invariants(std::vector<Invariant> invariants);
  [[nodiscard]] std::vector<Invariant> invariants() const;

  /// The program as one transition relation. A later one, which knows more, replaces it.
  void post_relation(std::shared_ptr<const TransitionRelation> relation);
  [[nodiscard]] std::shared_ptr<const TransitionRelation> relation() const;
  void post_inductive_invariant(std::shared_ptr<const InductiveInvariant> invariant, bool is_shared = true);
  /// In the order in which they were posted.
  [[nodiscard]] std::vector<std::shared_ptr<const InductiveInvariant>> inductive_invariants() const;

  // For reports.

  void post_iteration(Iteration iteration);
  void post_growth(Growth growth);
  /// Adds to a statistic.
  void count(std::string_view name, std::uint64_t amount);
  [[nodiscard]] Result result() const;

 private:
  void look_at_limits(Clock::time_point time) const;
  /// Makes the calls in `callbacks_` without the lock, unless another thread is doing so.
  void call_back(std::unique_lock<std::mutex>& lock) const;
  /// Results speak of `plain`, which lacks the locations that the passes have added.
  void make_plain(ir::LocationId& location) const;
  void make_safe(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof, std::optional<unsigned> rung);
  void decide(ir::CheckId check);
  void account_for_memory(Result& result) const;
  [[noreturn]] void contradiction(ir::CheckId check, std::string_view claim) const;
  void post_finding(Engine engine, ir::CheckId check, std::shared_ptr<Finding> finding, std::optional<unsigned> rung);

  const ir::System* plain_;
  const ir::Program* program_;
  const Options* options_;
  /// For each added location, one of `plain` that leads to it.
  std::vector<ir::LocationId> added_after_;
  /// Engines that follow runs take choices to be zero once a read has met the end of the input, so they miss some.
  bool has_choices_after_input_;
  Clock::time_point deadline_;
  mutable std::atomic<Clock::time_point> next_look_;
  mutable std::atomic<bool> has_stopped_ = false;
  std::vector<std::atomic<bool>> decided_;
  std::vector<std::atomic<ir::Step>> first_open_steps_;
  std::atomic<std::size_t> open_checks_;
  std::atomic<std::uint64_t> news_ = 0;
  std::atomic<std::uint64_t> explicit_budget_ = 0;
  std::atomic<bool> has_prefix_ = false;
  State end_of_prefix_;

  mutable std::mutex mutex_;  ///< For all that follows.
  Result result_;
  std::vector<std::shared_ptr<const InductiveInvariant>> shared_invariants_;
  std::map<ir::CheckId, std::size_t> input_bounds_;
  std::shared_ptr<const TransitionRelation> relation_;
  std::size_t unsafe_checks_ = 0;
  std::string engine_reason_;
  mutable std::string stop_reason_;
  mutable Clock::time_point next_progress_report_;
  mutable std::deque<std::function<void()>> callbacks_;
  mutable bool is_calling_back_ = false;
};

/// Thrown by an engine that finds a run which breaks `ir::Program::trusts_returns`. The check then starts again without
/// that trust.
struct UnexpectedJump {};

}  // namespace brainscan::checkers

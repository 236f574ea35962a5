#include "checkers/equivalence/attempt.hpp"

#include <algorithm>

#include "checkers/portfolio/subcheck.hpp"
#include "checkers/proofs/proof.hpp"

namespace brainscan::checkers {
namespace {

constexpr struct {
  /// A search mostly succeeds early or not at all.
  Clock::duration head_start = std::chrono::milliseconds{10};
  double share_in_head_start = 6;
} attempt_tuning;

class AttemptEngine final : public EngineBase {
 public:
  AttemptEngine(ResultStore& store, Options options, Judge& judge, Attempts attempts,
                std::vector<CheckResult>& undecided)
      : store_(store),
        options_(std::move(options)),
        judge_(judge),
        attempts_(std::move(attempts)),
        undecided_(undecided) {
    options_.stop_at_first = false;
    options_.wants_invariants = false;
  }

  Progress work(const Slice& slice) override {
    if (!subcheck_ && !start_next()) return Progress::finished;
    withdraw_needless_checks();
    const std::size_t open_before = inner().open_checks();
    const Clock::time_point start = store_.now();
    const bool has_more = subcheck_->work(slice);
    time_spent_ += store_.now() - start;
    if (has_more && inner().open_checks() == open_before) return Progress::more_to_do;
    const Result result = inner().result();
    post_safe_checks(result);
    const bool is_refuted = examine_findings(result) && !attempt_.is_last;
    // BMC would go on to the smallest steps, which mean nothing in a product.
    if (has_more && !is_refuted && inner().open_checks() > 0) return Progress::more_to_do;
    if (attempt_.is_exact && !is_refuted) return Progress::finished;
    subcheck_.reset();
    return Progress::more_to_do;
  }

  [[nodiscard]] double share() const override {
    const bool has_head_start = attempt_.suspicion.follows_reference && time_spent_ < attempt_tuning.head_start;
    return has_head_start ? attempt_tuning.share_in_head_start : attempt_.share;
  }

  void wrap_up() override {
    if (!subcheck_ || (store_.open_checks() == 0 && store_.options().skips_cleanup)) return;
    // Its engines post their last results only when they are stopped.
    inner().stop({});
    subcheck_->work({store_, {}, {}});
    const Result result = inner().result();
    post_safe_checks(result);
    for (const auto& [name, amount] : result.statistics) store_.count(name, amount);
    for (ir::CheckId check = 0; attempt_.is_exact && check < shared_checks_; ++check)
      undecided_[check] = under_premises(result, check);
  }

 private:
  ResultStore& inner() { return subcheck_->store(); }
  [[nodiscard]] const ir::Check& outer_check(ir::CheckId check) const { return store_.plain().checks[check]; }

  bool start_next() {
    std::optional<Attempt> next = store_.open_checks() == 0 ? std::nullopt : attempts_(started_++);
    if (!next) return false;
    attempt_ = std::move(*next);
    shared_system_.reset();
    shared_checks_ = std::min(store_.plain().reported_checks(), attempt_.system.reported_checks());
    is_examined_.assign(attempt_.system.reported_checks(), false);
    Options options = options_;
    if (options.engine == Engine::automatic) options.engine = attempt_.engine;
    options.wants_input_bounds = options.wants_input_bounds && attempt_.uncoded;
    options.uncoded_system = attempt_.uncoded;
    subcheck_.emplace(store_, std::move(attempt_.system), std::move(options));
    return true;
  }

  /// The attempt's checks that must be safe for one of the store's.
  [[nodiscard]] std::vector<ir::CheckId> grounds_of(ir::CheckId check) const {
    const bool has_stand_ins = outer_check(check).is_loop() && attempt_.premises_of_loops;
    std::vector<ir::CheckId> grounds = has_stand_ins ? *attempt_.premises_of_loops : std::vector{check};
    grounds.insert(grounds.end(), attempt_.premises.begin(), attempt_.premises.end());
    if (outer_check(check).kind != ir::kinds::difference)
      grounds.insert(grounds.end(), attempt_.premises_of_faults.begin(), attempt_.premises_of_faults.end());
    return grounds;
  }

  void withdraw_needless_checks() {
    if (std::exchange(counts_seen_, {store_.open_checks(), inner().open_checks()}) == counts_seen_) return;
    std::vector<bool> is_needed(is_examined_.size());
    for (ir::CheckId check = 0; check < shared_checks_; ++check) {
      if (!store_.is_open(check)) continue;
      const std::vector<ir::CheckId> grounds = grounds_of(check);
      const bool is_hopeless = std::ranges::any_of(grounds, [&](ir::CheckId ground) { return is_examined_[ground]; });
      for (const ir::CheckId ground : grounds)
        is_needed[ground] = is_needed[ground] || !is_hopeless || attempt_.is_exact;
    }
    // The proof that a loop ends rests on those of the loops inside it.
    const auto is_loop = [&](ir::CheckId check) { return inner().plain().checks[check].is_loop(); };
    bool needs_loops = false;
    for (ir::CheckId check = 0; check < is_needed.size(); ++check) needs_loops |= is_needed[check] && is_loop(check);
    for (ir::CheckId check = 0; check < is_needed.size(); ++check) {
      if (!is_needed[check] && !(needs_loops && is_loop(check))) inner().withdraw(check);
    }
  }

  /// The least that is known of any of its grounds.
  [[nodiscard]] CheckResult under_premises(const Result& result, ir::CheckId check) const {
    std::optional<CheckResult> least;
    for (const ir::CheckId ground : grounds_of(check)) {
      const CheckResult& known = result.checks[ground];
      if (!least || (least->verdict == Verdict::safe && known.verdict != Verdict::safe)) {
        least = known;
      } else if (known.verdict != Verdict::safe) {
        least->bound = std::min(least->bound, known.bound);
        least->safe_up_to_bytes = std::min(least->safe_up_to_bytes, known.safe_up_to_bytes);
      }
    }
    return least.value();
  }

  void post_safe_checks(const Result& result) {
    for (ir::CheckId check = 0; check < shared_checks_; ++check) {
      if (!store_.is_open(check)) continue;
      const CheckResult known = under_premises(result, check);
      if (known.verdict != Verdict::safe) continue;
      const bool is_loop = outer_check(check).is_loop();
      const auto proof = std::make_shared<Proof>();
      proof->why = is_loop && attempt_.premises_of_loops ? "it keeps in step with the reference"
                   : known.proof                         ? known.proof->why
                                                         : "";
      if (wants_grounds_) {
        if (!shared_system_) {
          shared_system_ = std::make_shared<ir::System>(inner().plain());
          // Only the program's locations have positions.
          shared_system_->origin = store_.plain().origin;
        }
        proof->system = shared_system_;
        for (const ir::CheckId ground : grounds_of(check))
          proof->grounds.emplace_back(ground, result.checks[ground].proof);
      }
      is_loop ? store_.post_loop_ends(known.engine, check, proof)
              : store_.post_safe(known.engine, check, proof, known.rung);
    }
  }

  /// Gives whether the attempt has shown itself to be too coarse.
  bool examine_findings(const Result& result) {
    bool is_refuted = false;
    for (ir::CheckId check = 0; check < is_examined_.size() && !store_.has_stopped(); ++check) {
      const CheckResult& known = result.checks[check];
      if (!known.finding || is_examined_[check]) continue;
      is_examined_[check] = true;
      Suspicion suspicion = attempt_.suspicion;
      suspicion.engine = known.engine;
      suspicion.finding = known.finding;
      const bool is_premise = std::ranges::count(attempt_.premises, check) != 0;
      // That run was cut short, or went on with a misread input.
      if (is_premise) suspicion.follows_reference = false;
      const bool is_shared = check < shared_checks_;
      // A replay shows only that a loop comes round, so a lasso must be that of the program's own run.
      const bool may_be_own = !known.finding->lasso || (is_shared && !attempt_.premises_of_loops);
      if (may_be_own && (!is_shared || store_.is_open(check))) judge_.examine(suspicion);
      is_refuted = is_refuted || is_premise || (attempt_.is_exact && is_shared && store_.is_open(check));
    }
    return is_refuted;
  }

  ResultStore& store_;
  Options options_;
  bool wants_grounds_ = options_.wants_proof || options_.wants_invariants;
  std::shared_ptr<ir::System> shared_system_;  ///< The attempt's, for proofs to refer to.
  Judge& judge_;
  Attempts attempts_;
  std::vector<CheckResult>& undecided_;
  unsigned started_ = 0;
  Clock::duration time_spent_{};
  Attempt attempt_;
  std::size_t shared_checks_ = 0;
  std::vector<bool> is_examined_;  ///< For each of the attempt's checks: whether it has failed.
  std::pair<std::size_t, std::size_t> counts_seen_;
  std::optional<Subcheck> subcheck_;
};

}  // namespace

std::unique_ptr<EngineBase> make_attempts(ResultStore& store, const Options& options, Judge& judge, Attempts attempts,
                                          std::vector<CheckResult>& undecided) {
  return std::make_unique<AttemptEngine>(store, options, judge, std::move(attempts), undecided);
}

}  // namespace brainscan::checkers

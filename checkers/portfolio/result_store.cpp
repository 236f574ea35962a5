#include "checkers/portfolio/result_store.hpp"

#include <algorithm>
#include <utility>

#include "checkers/proofs/proof.hpp"
#include "checkers/run/replay.hpp"
#include "checkers/run/replay_lasso.hpp"
#include "ir/loops.hpp"
#include "platform/linux.hpp"

namespace brainscan::checkers {
namespace {

constexpr std::size_t most_iterations = 400;
constexpr std::chrono::milliseconds between_looks_at_limits{10};
constexpr std::chrono::milliseconds between_progress_reports{100};

bool is_decided(const CheckResult& check) { return check.verdict == Verdict::safe || check.verdict == Verdict::unsafe; }

/// The bound that holds for every undecided check.
std::optional<ir::Step> common_bound(std::span<const CheckResult> checks) {
  std::optional<ir::Step> bound;
  for (const CheckResult& check : checks) {
    if (is_decided(check)) continue;
    if (!check.bound) return std::nullopt;
    bound = std::min(bound.value_or(*check.bound), *check.bound);
  }
  return bound;
}

}  // namespace

ResultStore::ResultStore(const ir::System& plain, const ir::Program& program, const Options& options,
                         std::optional<Clock::time_point> deadline)
    : plain_(&plain),
      program_(&program),
      options_(&options),
      has_choices_after_input_(ir::has_loop_checks(plain) && ir::has_choices(plain) && ir::has_plain_reads(plain)),
      deadline_(deadline ? *deadline : options.deadline()),
      next_look_(std::min(deadline_, now() + between_looks_at_limits)),
      decided_(plain.checks.size()),
      first_open_steps_(plain.checks.size()),
      open_checks_(plain.checks.size()),
      next_progress_report_(now() + between_progress_reports) {
  result_.engine = options.engine;
  result_.checks.resize(plain.checks.size());
  const std::vector<ir::Location>& locations = program.system.locations;
  added_after_.resize(locations.size() - plain.locations.size(), plain.entry);
  for (ir::LocationId from = 0; from < locations.size() && !added_after_.empty(); ++from) {
    for (const ir::Edge& edge : locations[from].edges) {
      if (edge.target == ir::no_id || edge.target < plain.locations.size() || edge.target <= from) continue;
      make_plain(added_after_[edge.target - plain.locations.size()] = from);
    }
  }
}

void ResultStore::make_plain(ir::LocationId& location) const {
  if (location != ir::no_id && location >= plain_->locations.size())
    location = added_after_[location - plain_->locations.size()];
}

void ResultStore::stop(std::string_view reason) const {
  const std::scoped_lock lock{mutex_};
  if (!has_stopped_.exchange(true)) stop_reason_ = reason;
}

void ResultStore::look_at_limits(Clock::time_point time) const {
  next_look_ = time < deadline_ ? std::min(deadline_, time + between_looks_at_limits) : Clock::time_point::max();
  if (options_->interrupted != nullptr && *options_->interrupted) stop("the check was interrupted");
  if (time >= deadline_) stop("the time limit was reached");
  if (platform::memory_in_use() > options_->memory_limit) stop(out_of_memory);
  if (!options_->on_progress) return;
  std::unique_lock lock{mutex_};
  if (time < next_progress_report_) return;
  next_progress_report_ = time + between_progress_reports;
  const std::span checks = std::span{result_.checks}.first(plain_->reported_checks());
  const auto decided = static_cast<std::size_t>(std::ranges::count_if(checks, is_decided));
  callbacks_.emplace_back([this, decided, bound = common_bound(checks)] { options_->on_progress(decided, bound); });
  call_back(lock);
}

void ResultStore::call_back(std::unique_lock<std::mutex>& lock) const {
  if (std::exchange(is_calling_back_, true)) return;
  while (!callbacks_.empty()) {
    const std::function<void()> callback = std::move(callbacks_.front());
    callbacks_.pop_front();
    lock.unlock();
    callback();
    lock.lock();
  }
  is_calling_back_ = false;
}

std::optional<ir::Step> ResultStore::last_wanted_step() const {
  const ir::Step bound = options_->bound.value_or(ir::most_steps);
  std::optional<ir::Step> last;
  for (ir::CheckId check = 0; check < decided_.size(); ++check) {
    if (first_open_step(check) > bound) continue;
    if (is_open(check)) return bound;
    if (would_be_news(check, first_open_step(check))) last = std::max(last.value_or(0), *failing_step(check) - 1);
  }
  return last;
}

std::optional<ir::Step> ResultStore::failing_step(ir::CheckId check) const {
  const std::scoped_lock lock{mutex_};
  const auto& finding = result_.checks[check].finding;
  return finding ? std::optional{finding->step} : std::nullopt;
}

void ResultStore::post_end_of_prefix(const State& state) {
  end_of_prefix_ = state.clone();
  has_prefix_ = true;
  ++news_;
}

std::optional<State> ResultStore::end_of_prefix() const {
  return has_prefix() ? std::optional{end_of_prefix_.clone()} : std::nullopt;
}

std::vector<ir::CheckId> ResultStore::try_witness(Engine engine, const Witness& witness, ir::Step step_limit,
                                                  std::optional<unsigned> rung) {
  auto findings = replay(
      *plain_, program_->system, witness,
      {options_->first_step, step_limit, has_prefix() ? &end_of_prefix_ : nullptr, [this] { return should_stop(); }});
  std::vector<ir::CheckId> failed;
  failed.reserve(findings.size());
  for (auto& [check, finding] : findings) post_finding(engine, failed.emplace_back(check), std::move(finding), rung);
  if (options_->stop_at_first && !failed.empty() && std::ranges::min(failed) != plain_->out_of_memory)
    stop("the search stopped at the first finding");
  return failed;
}

void ResultStore::post_finding(Engine engine, ir::CheckId check, std::shared_ptr<Finding> finding,
                               std::optional<unsigned> rung) {
  std::unique_lock lock{mutex_};
  CheckResult& entry = result_.checks[check];
  if (entry.finding && entry.finding->step <= finding->step) return;
  // A proof that rests on memory running out does not hold where that is endless.
  if (finding->lasso && plain_->out_of_memory != ir::no_id && result_.checks.back().verdict != Verdict::safe)
    entry = {};
  if (entry.verdict == Verdict::safe || (entry.bound && *entry.bound >= finding->step))
    contradiction(check, std::string{name(engine)} + " makes it fail at step " + std::to_string(finding->step));
  make_plain(finding->location);
  for (ir::LocationId& call : finding->calls) make_plain(call);
  const bool is_new = !entry.finding;
  entry = {Verdict::unsafe, engine, entry.bound, rung, false, {}, std::move(finding)};
  if (!is_new) return;
  decide(check);
  if (check == plain_->out_of_memory) return;
  if (!result_.first || !result_.checks[*result_.first].finding) result_.first = check;
  // Whether memory runs out only matters to a check that may be safe.
  if (++unsafe_checks_ == plain_->reported_checks() && plain_->out_of_memory != ir::no_id)
    decide(plain_->out_of_memory);
  if (!options_->on_finding) return;
  callbacks_.emplace_back([this, check, found = entry.finding] { options_->on_finding(check, *found); });
  call_back(lock);
}

void ResultStore::post_safe(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof,
                            std::optional<unsigned> rung) {
  if (plain_->checks[check].is_loop()) {
    const bool is_cut_short = plain_->out_of_memory != ir::no_id && failing_step(plain_->out_of_memory);
    if (!proof || !proof->is_exhaustive || has_choices_after_input_ || is_cut_short) return;
  }
  make_safe(engine, check, std::move(proof), rung);
}

void ResultStore::make_safe(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof,
                            std::optional<unsigned> rung) {
  if (options_->needs_evidence && !(proof && proof->has_evidence())) return;
  const std::scoped_lock lock{mutex_};
  CheckResult& entry = result_.checks[check];
  if (entry.verdict == Verdict::unsafe) contradiction(check, std::string{name(engine)} + " calls it safe");
  if (entry.verdict == Verdict::safe) return;
  entry = {.verdict = Verdict::safe, .engine = engine, .rung = rung, .proof = std::move(proof)};
  decide(check);
}

void ResultStore::post_bound(Engine engine, ir::CheckId check, ir::Step bound) {
  if (plain_->checks[check].is_loop()) return;
  const std::scoped_lock lock{mutex_};
  CheckResult& entry = result_.checks[check];
  if (entry.verdict == Verdict::safe) return;
  if (entry.finding && entry.finding->step <= bound) {
    contradiction(check, std::string{name(engine)} + " rules it out up to step " + std::to_string(bound));
  }
  entry.bound = std::max(entry.bound.value_or(0), bound);
  first_open_steps_[check] = *entry.bound + 1;
  if (entry.verdict != Verdict::unknown) return;
  entry.verdict = Verdict::bounded;
  entry.engine = engine;
}

void ResultStore::post_input_bound(ir::CheckId check, std::size_t bytes) {
  const std::scoped_lock lock{mutex_};
  input_bounds_[check] = std::max(input_bounds_[check], bytes);
}

void ResultStore::post_alarm(ir::CheckId check, Alarm alarm, unsigned rung) {
  if (plain_->checks[check].is_loop()) return;
  for (ir::LocationId& location : alarm.trace) make_plain(location);
  make_plain(alarm.precision_lost_at);
  const std::scoped_lock lock{mutex_};
  CheckResult& entry = result_.checks[check];
  if (is_decided(entry)) return;
  entry = {Verdict::possible,
           Engine::intervals,
           entry.bound,
           rung,
           false,
           {},
           nullptr,
           std::make_shared<const Alarm>(std::move(alarm))};
  if (!result_.first && check != plain_->out_of_memory) result_.first = check;
}

void ResultStore::post_loop_ends(Engine engine, ir::CheckId check, std::shared_ptr<const Proof> proof) {
  make_safe(engine, check, std::move(proof), {});
  ++news_;
}

bool ResultStore::try_lasso(Engine engine, const Witness& witness, ir::Step step, const Lasso& lasso) {
  Findings findings = replay_lasso(*plain_, program_->system, witness, step, lasso, [this] { return should_stop(); });
  for (auto& [check, finding] : findings) {
    if (!failing_step(check)) post_finding(engine, check, std::move(finding), {});
  }
  if (options_->stop_at_first && !findings.empty()) stop("the search stopped at the first finding");
  return !findings.empty();
}

bool ResultStore::is_safe(ir::CheckId check) const {
  const std::scoped_lock lock{mutex_};
  return result_.checks[check].verdict == Verdict::safe;
}

void ResultStore::decide(ir::CheckId check) {
  if (decided_[check].exchange(true)) return;
  if (--open_checks_ == 0 && !wants_smallest_steps() && !options_->wants_invariants) has_stopped_ = true;
}

void ResultStore::contradiction(ir::CheckId check, std::string_view claim) const {
  const CheckResult& entry = result_.checks[check];
  throw InternalError("engines contradict each other on check " + std::to_string(check) + " (" +
                      std::string{plain_->checks[check].kind} + "): " + std::string{name(entry.engine)} + " says " +
                      std::string{name(entry.verdict)} + ", but " + std::string{claim});
}

void ResultStore::post_reason(Engine engine, std::string reason) {
  const std::scoped_lock lock{mutex_};
  if (engine == options_->engine || engine_reason_.empty()) engine_reason_ = std::move(reason);
}

void ResultStore::post_invariants(std::vector<Invariant> invariants) {
  const std::scoped_lock lock{mutex_};
  result_.invariants = std::move(invariants);
  ++news_;
}

std::vector<Invariant> ResultStore::invariants() const {
  const std::scoped_lock lock{mutex_};
  return result_.invariants;
}

void ResultStore::post_explicit_budget(std::uint64_t edges) {
  explicit_budget_ = edges;
  ++news_;
}

void ResultStore::post_relation(std::shared_ptr<const TransitionRelation> relation) {
  const std::scoped_lock lock{mutex_};
  relation_.swap(relation);
  ++news_;
}

std::shared_ptr<const TransitionRelation> ResultStore::relation() const {
  const std::scoped_lock lock{mutex_};
  return relation_;
}

void ResultStore::post_inductive_invariant(std::shared_ptr<const InductiveInvariant> invariant, bool is_shared) {
  const std::scoped_lock lock{mutex_};
  result_.inductive_invariants.push_back(invariant);
  if (!is_shared) return;
  shared_invariants_.push_back(std::move(invariant));
  ++news_;
}

std::vector<std::shared_ptr<const InductiveInvariant>> ResultStore::inductive_invariants() const {
  const std::scoped_lock lock{mutex_};
  return shared_invariants_;
}

void ResultStore::post_iteration(Iteration iteration) {
  const std::scoped_lock lock{mutex_};
  if (options_->wants_invariants && result_.iterations.size() < most_iterations)
    result_.iterations.push_back(std::move(iteration));
}

void ResultStore::post_growth(Growth growth) {
  const std::scoped_lock lock{mutex_};
  if (result_.growth.empty() || result_.growth.back().bound < growth.bound) result_.growth.push_back(growth);
}

void ResultStore::count(std::string_view name, std::uint64_t amount) {
  const std::scoped_lock lock{mutex_};
  auto& statistics = result_.statistics;
  const auto found = std::ranges::find_if(statistics, [&](const auto& entry) { return entry.first == name; });
  (found == statistics.end() ? statistics.emplace_back(name, 0) : *found).second += amount;
}

/// Unless `ir::System::out_of_memory` is safe, proofs only cover the runs that fit. It is never a finding itself.
void ResultStore::account_for_memory(Result& result) const {
  if (plain_->out_of_memory == ir::no_id) return;
  CheckResult& memory = result.checks.back();
  if (memory.verdict == Verdict::safe) return;
  CheckResult cut_short{.bound = options_->bound ? options_->bound : memory.bound};
  if (options_->bound || memory.verdict == Verdict::bounded) {
    cut_short.verdict = Verdict::bounded;
  } else if (memory.finding) {
    cut_short.reason = "a run is out of memory at step " + std::to_string(memory.finding->step);
  } else if (memory.alarm) {
    cut_short.reason = "a run may be out of memory before it gets there";
  }
  for (CheckResult& check : result.checks) {
    if (check.verdict == Verdict::safe) check.engine = std::exchange(check, cut_short).engine;
  }
  memory = cut_short;
}

Result ResultStore::result() const {
  const std::scoped_lock lock{mutex_};
  Result result = result_;
  result.trusts_returns = program().trusts_returns;
  if (!options_->wants_invariants) result.invariants.clear();
  account_for_memory(result);
  result.bound = common_bound(std::span{result.checks}.first(plain_->reported_checks()));
  for (ir::CheckId id = 0; id < result.checks.size(); ++id) {
    CheckResult& check = result.checks[id];
    const ir::Step first_step = plain_->checks[id].ends_run ? 0 : options_->first_step;
    if (check.verdict == Verdict::unknown && check.reason.empty())
      check.reason = stop_reason_.empty() ? engine_reason_ : stop_reason_;
    if (check.finding && !check.finding->lasso &&
        (check.finding->step <= first_step || (check.bound && *check.bound + 1 == check.finding->step))) {
      auto minimal = std::make_shared<Finding>(*check.finding);
      minimal->is_minimal = true;
      check.finding = std::move(minimal);
    }
    if (is_decided(check)) check.bound.reset();
    if (!is_decided(check) && input_bounds_.contains(id)) check.safe_up_to_bytes = input_bounds_.at(id);
    if (id != plain_->out_of_memory) result.verdict = std::max(result.verdict, check.verdict);
  }
  if (result.first && result.checks[*result.first].verdict == Verdict::safe) {
    const auto alarmed = std::ranges::find(result.checks, Verdict::possible, &CheckResult::verdict);
    result.first = alarmed == result.checks.end()
                       ? std::nullopt
                       : std::optional{static_cast<ir::CheckId>(alarmed - result.checks.begin())};
  }
  return result;
}

}  // namespace brainscan::checkers

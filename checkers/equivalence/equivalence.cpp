#include "checkers/equivalence/equivalence.hpp"

#include <algorithm>

#include "checkers/certify.hpp"
#include "checkers/equivalence/attempt.hpp"
#include "checkers/portfolio/scheduler.hpp"
#include "domains/abstraction.hpp"
#include "ir/passes/closed_forms.hpp"
#include "ir/transforms/loop_checks.hpp"
#include "ir/transforms/product/lockstep.hpp"
#include "ir/transforms/product/sequence.hpp"
#include "ir/transforms/select_checks.hpp"
#include "ir/validate.hpp"

namespace brainscan::checkers {
namespace {

using namespace std::chrono_literals;

struct LockstepRung {
  Form form;
  ir::LockstepLimits limits;
};

constexpr struct {
  /// Most wrong programs, and most without loops, are decided in sequence before this.
  Clock::duration delay = 2ms;
  /// BMC decides programs without loops, mostly within this time if it has the processor to itself.
  Clock::duration delay_without_loops = 300ms;
  Clock::duration later_delay =
      10ms;                     ///< For all but the sequence and the lockstep. Filters are mostly proved by then.
  double share_for_proofs = 6;  ///< For the attempts that prove most, once the search for failures has had its start.
  /// Each is tried once the one before has failed to follow the programs.
  std::array<LockstepRung, 4> rungs{
      {{Form::itemised, {0, 1}}, {Form::itemised, {2, 2}}, {Form::itemised, {32, 3}}, {Form::spelled, {2, 2}}}};
  Clock::duration longest_search_for_an_end = 1s;
} equivalence_tuning;

/// Those of library procedures do not count, as they mostly end soon.
bool has_own_loops(const ir::System& system) {
  return std::ranges::any_of(ir::with_loop_checks(system).checks, [](const ir::Check& check) {
    return check.is_loop() && check.cycle != ir::Cycle::built_in;
  });
}

/// The engines' alarms speak of the product, which reports do not show.
CheckResult as_undecided(CheckResult known, const CheckResult& unknown) {
  if (known.verdict == Verdict::unsafe) {
    return {.reason = known.finding->lasso ? unknown.reason : "the programs open files, or do not read the same one"};
  }
  if (known.verdict == Verdict::possible && known.bound) {
    known.verdict = Verdict::bounded;
    known.engine = Engine::bmc;
    known.rung.reset();
  }
  known.alarm = known.verdict == Verdict::possible ? std::make_shared<const Alarm>() : nullptr;
  if (known.verdict == Verdict::unknown && !unknown.reason.empty()) known.reason = unknown.reason;
  return known;
}

void complete(Result& result, const ir::System& system, const std::vector<CheckResult>& undecided, const Judge& judge) {
  result.verdict = Verdict::safe;
  std::vector<std::optional<ir::Step>> bounds;
  for (ir::CheckId id = 0; id < system.reported_checks(); ++id) {
    CheckResult& check = result.checks[id];
    if (check.verdict == Verdict::unknown) {
      check = as_undecided(undecided[id], check);
      bounds.push_back(check.bound);
    }
    if (check.finding) {
      auto finding = std::make_shared<Finding>(*check.finding);
      if (system.checks[id].kind == ir::kinds::difference) {
        finding->difference = judge.difference_on(finding->witness);
        finding->values = finding->difference->arguments;
        finding->calls.clear();
      }
      check.finding = std::move(finding);
    }
    result.verdict = std::max(result.verdict, check.verdict);
  }
  result.bound = bounds.empty() ? std::nullopt : std::ranges::min(bounds);
}

}  // namespace

Equivalence::Equivalence(Lowering reference, Lowering program, ir::Ending ending,
                         std::vector<std::string_view> left_out)
    : ending_(ending),
      left_out_(std::move(left_out)),
      reference_(std::move(reference)),
      program_([this, lower = std::move(program)](Form form) { return with_own_checks(lower(form)); }),
      system_(program_[Form::spelled]) {
  if (wants_difference()) system_ = ir::with_difference_at_ends(std::move(system_));
}

ir::System Equivalence::with_own_checks(ir::System program) const {
  return ir::without_kinds(ir::with_loop_checks(std::move(program)), left_out_);
}

bool Equivalence::wants_difference() const { return std::ranges::count(left_out_, ir::kinds::difference) == 0; }

ir::System Equivalence::with_its_checks(ir::System program) const {
  program = ir::with_checks_of(with_own_checks(std::move(program)), program_[Form::itemised]);
  return wants_difference() ? ir::with_difference_at_ends(std::move(program)) : std::move(program);
}

ir::Pair Equivalence::pair(Form form) const { return ir::pair_of(reference_[form], program_[form], ending_); }

std::vector<const Forms*> Equivalence::coded_ones(Form form) const {
  std::vector<const Forms*> coded{&reference_, &program_};
  std::erase_if(coded, [&](const Forms* forms) { return form == Form::spelled || !forms->has_coded_input(); });
  return coded;
}

std::optional<Attempt> Equivalence::in_sequence(unsigned number) {
  const Form form = number == 0 ? Form::itemised : Form::spelled;
  ir::Pair both = pair(form);
  const ir::CheckId alignment = both.alignment;
  const auto uncoded = [this]() -> const ir::System& {
    return spelled_sequence_ ? *spelled_sequence_ : spelled_sequence_.emplace(ir::in_sequence(pair(Form::spelled)));
  };
  return Attempt{.system = ir::in_sequence(std::move(both)),
                 .suspicion = {.coded_by = coded_ones(form), .follows_reference = true},
                 .premises = {alignment},
                 .is_exact = true,
                 .is_last = form == Form::spelled || is_plain(),
                 .uncoded = uncoded};
}

std::optional<Attempt> Equivalence::in_lockstep(unsigned number) const {
  if (number == equivalence_tuning.rungs.size()) return std::nullopt;
  const auto& [form, limits] = equivalence_tuning.rungs[number];
  if (form == Form::spelled && is_plain()) return std::nullopt;
  ir::Pair both = pair(form);
  const std::vector premises{both.difference, both.alignment};
  std::optional<ir::Lockstep> lockstep = ir::in_lockstep(std::move(both), limits);
  if (!lockstep) return std::nullopt;
  std::vector overtaking{lockstep->overtaking};
  std::erase(overtaking, ir::no_id);
  // Unfolded recursions are mostly left without loops, which is the case for BMC.
  const Engine engine = ir::has_free_values(lockstep->system) ? Engine::automatic : Engine::induction;
  return Attempt{.system = std::move(lockstep->system),
                 .engine = engine,
                 .share = equivalence_tuning.share_for_proofs,
                 .suspicion = {.coded_by = coded_ones(form)},
                 .premises = premises,
                 .premises_of_faults = {lockstep->unmatched},
                 .premises_of_loops = std::move(overtaking)};
}

Attempt Equivalence::for_bmc() {
  Attempt attempt = in_sequence(0).value();
  attempt.is_exact = attempt.is_last = false;
  attempt.uncoded = nullptr;
  attempt.engine = Engine::bmc;
  attempt.share = equivalence_tuning.share_for_proofs;
  return attempt;
}

/// A loop that adds up a series, and the formula for it, then have the same term.
std::optional<Attempt> Equivalence::with_sums_closed(unsigned number) {
  if (number > 0) return std::nullopt;
  Attempt attempt = for_bmc();
  attempt.system = ir::optimise(std::move(attempt.system), {.trust_returns = false}).system;
  if (!ir::close_sums(attempt.system)) return std::nullopt;
  return attempt;
}

/// What is safe on all inputs is safe on those that count, and the program is smaller than any product.
std::optional<Attempt> Equivalence::alone(unsigned number) const {
  Attempt attempt;
  if (number > 0 || program_[Form::itemised].reported_checks() == 0) return std::nullopt;
  attempt.system = program_[Form::itemised];
  attempt.engine = Engine::induction;
  if (program_.has_coded_input()) attempt.suspicion.coded_by = {&program_};
  return attempt;
}

Result Equivalence::check(Options options) {
  const Clock::time_point start = options.now();
  const Clock::time_point deadline = options.deadline();
  // The only marks are the products' premises, and those count from the first step on.
  options.first_step = 0;
  if (options.threads == 1U) options.solver.unwatched_until = Clock::now() + (deadline - start);
  ir::validate(reference());
  ir::validate(system_);
  Options outer = options;
  outer.engine = Engine::custom;
  outer.wants_invariants = false;
  const ir::Program program = ir::optimise(system_, {.trust_returns = false});
  ResultStore store(system_, program, outer, deadline);
  // Each attempt accounts for that itself.
  if (system_.out_of_memory != ir::no_id) store.post_safe(options.engine, system_.out_of_memory);
  Judge judge(store, reference_, ending_);
  std::vector<CheckResult> undecided(system_.checks.size());
  const auto entry = [&](const Attempts& attempts, Clock::duration delay) {
    return EngineEntry{
        [&, attempts](ResultStore&) { return make_attempts(store, options, judge, attempts, undecided); }, delay};
  };
  const auto unless_it_differs = [&](unsigned number) {
    const bool differs =
        wants_difference() && store.failing_step(static_cast<ir::CheckId>(system_.reported_checks() - 1));
    return differs ? std::nullopt : in_lockstep(number);
  };
  const auto sequence = [this](unsigned number) { return in_sequence(number); };
  std::vector<EngineEntry> engines;
  Clock::duration delay{};
  const bool is_open_ended = options.engine == Engine::automatic && !options.bound;
  if (is_open_ended && !has_own_loops(reference()) && !has_own_loops(program_[Form::itemised])) {
    engines.push_back(
        entry([this](unsigned number) { return number == 0 ? std::optional{for_bmc()} : std::nullopt; }, {}));
    delay = equivalence_tuning.delay_without_loops;
  }
  engines.push_back(entry(sequence, delay));
  // A bound counts the steps of both programs, which only the sequence has in order.
  if (!options.bound) {
    engines.push_back(entry(unless_it_differs, delay + equivalence_tuning.delay));
    engines.push_back(entry([this](unsigned number) { return alone(number); }, delay + equivalence_tuning.later_delay));
  }
  if (!options.bound && options.use_passes) {
    engines.push_back(
        entry([this](unsigned number) { return with_sums_closed(number); }, delay + equivalence_tuning.later_delay));
  }
  // Where assumptions bound the loops, BMC exhausts them. In lockstep, both sides then have the same terms.
  const auto bounded_lockstep = [&](unsigned number) {
    std::optional<Attempt> attempt = unless_it_differs(number);
    if (!attempt || attempt->engine != Engine::induction) return std::optional<Attempt>{};
    attempt->engine = Engine::bmc;
    attempt->share = 1;
    return attempt;
  };
  if (is_open_ended) engines.push_back(entry(bounded_lockstep, delay + equivalence_tuning.later_delay));
  run_engines(store, engines);
  Result result = store.result();
  result.engine = options.engine;
  if (options.domain != nullptr) result.domain = options.domain->name;
  complete(result, system_, undecided, judge);
  if (result.verdict != Verdict::unsafe) warn_if_no_input_counts(options, deadline, result);
  certify_by_grounds(options, result);
  result.seconds = std::chrono::duration<double>(options.now() - start).count();
  return result;
}

void Equivalence::warn_if_no_input_counts(const Options& options, Clock::time_point deadline, Result& result) {
  ir::System probe = ir::with_checks_of(reference(), {});
  for (ir::Location& location : probe.locations) {
    for (ir::Site& site : location.sites) site.is_stated = false;
  }
  Options probing = options.with_same_resources();
  probing.timeout =
      std::clamp(deadline - options.now(), Clock::duration{50ms}, equivalence_tuning.longest_search_for_an_end);
  probing.stop_at_first = true;
  probing.wants_input_bounds = false;
  const Verdict ends = checkers::check(ir::with_difference_at_ends(std::move(probe)), probing).verdict;
  if (ends == Verdict::unsafe || (ends != Verdict::safe && result.verdict != Verdict::safe)) return;
  for (CheckResult& check : result.checks) check.is_vacuous = ends == Verdict::safe && check.verdict == Verdict::safe;
  const std::string message = ends == Verdict::safe
                                  ? "no input counts: on each, the reference faults, breaks an assumption or never ends"
                                  : "no input was found on which the reference ends, so perhaps none counts";
  auto origin = std::make_shared<ir::Origin>(system_.origin ? *system_.origin : ir::Origin{});
  if (std::ranges::count(origin->warnings, message, &ir::Diagnostic::message) == 0)
    origin->warnings.push_back({{}, message});
  system_.origin = std::move(origin);
}

}  // namespace brainscan::checkers

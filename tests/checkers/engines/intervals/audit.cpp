#include "tests/checkers/engines/intervals/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checkers/engines/intervals/intervals.hpp"
#include "checkers/portfolio/scheduler.hpp"
#include "checkers/run/run.hpp"

namespace brainscan::tests {
namespace {

using namespace checkers;

/// Small budgets keep the tests quick, and make searches run out of them.
constexpr std::uint64_t quick_work = 30'000;

struct Claims {
  Result result;
  std::vector<Invariant> invariants;
  ir::System optimised;
};

Claims claims_about(const ir::System& system, const Options& options, std::uint64_t most_work) {
  for (bool trusts_returns = true;; trusts_returns = false) {
    const ir::Program program = ir::optimise(system, {.rewrite = options.use_passes, .trust_returns = trusts_returns});
    ResultStore store(system, program, options);
    try {
      run_alone(store, [&](ResultStore& own) { return make_tuned_intervals(own, {.most_work = most_work}); });
      return {store.result(), store.invariants(), program.system};
    } catch (const UnexpectedJump&) {
      if (!trusts_returns) throw;
    }
  }
}

bool holds(const ValueSet& set, ir::Word word) {
  const auto is_inside = [&](const auto& range) { return range.first <= word && word <= range.second; };
  return word % set.stride == set.remainder && std::ranges::any_of(set.ranges, is_inside);
}

ir::Word word_at(const ir::System& system, const NamedSet& set, const Moment& moment) {
  if (!set.index) return moment.word(set.variable);
  const ir::VariableId cursor = system.variables[set.variable].cursor;
  return moment.element(set.variable, *set.index + (cursor == ir::no_id ? 0 : moment.word(cursor)));
}

void hold_against(const ir::System& system, const Claims& claims, const Witness& witness, ir::Step step_limit,
                  Audit& audit) {
  const auto complain = [&](const std::string& complaint) {
    if (audit.complaint.empty())
      audit.complaint = fmt::format("{} on input {:02x}", complaint, fmt::join(witness.input, ""));
    return false;
  };
  RunOptions options{.witness = witness, .on_output = [](ir::Word, std::string_view) {}, .step_limit = step_limit};
  options.on_failure = [&](ir::CheckId check, ir::Step step) {
    return claims.result.checks[check].verdict != Verdict::safe ||
           complain(fmt::format("safe check {} fails at step {}", check, step));
  };
  options.on_step = [&](const Moment& moment) {
    const auto invariant = std::ranges::lower_bound(claims.invariants, moment.location(), {}, &Invariant::location);
    if (invariant == claims.invariants.end() || invariant->location != moment.location()) return true;
    audit.sets += invariant->sets.size();
    return std::ranges::all_of(invariant->sets, [&](const NamedSet& set) {
      const ir::Word word = word_at(system, set, moment);
      return holds(set.values, word) || complain(fmt::format("{} is {} at location {}, step {}", set.name, word,
                                                             moment.location(), moment.step()));
    });
  };
  run(system, options);
}

}  // namespace

Result analyse(const ir::System& system, Options options, std::uint64_t most_work) {
  options.engine = Engine::intervals;
  return claims_about(system, options, most_work).result;
}

Audit audit(ir::System system, const domains::Abstraction& domain, unsigned rung, std::span<const Witness> witnesses,
            ir::Step step_limit) {
  for (ir::Location& location : system.locations) location.is_shown = true;
  Audit audit;
  const Claims shown = claims_about(
      system, {.engine = Engine::intervals, .precision = rung, .wants_invariants = true, .domain = &domain},
      quick_work);
  for (const Witness& witness : witnesses) hold_against(system, shown, witness, step_limit, audit);
  audit.proofs = std::ranges::count(shown.result.checks, Verdict::safe, &CheckResult::verdict);
  // Only the lowest rungs post invariants unasked, and those are about the optimised system.
  if (rung > 1) return audit;
  const Claims shared = claims_about(system, {.precision = rung, .domain = &domain}, quick_work);
  for (const Witness& witness : witnesses) hold_against(shared.optimised, shared, witness, step_limit, audit);
  return audit;
}

}  // namespace brainscan::tests

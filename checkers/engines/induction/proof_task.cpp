#include "checkers/engines/induction/proof_task.hpp"

#include <algorithm>

#include "checkers/proofs/relation/unroller.hpp"
#include "checkers/run/replay.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using Kind = TransitionRelation::Draw::Kind;

/// With a number of steps within which it fails.
std::pair<Witness, ir::Step> witness_of(TransitionRelation& relation, const Counterexample& run) {
  const ir::Terms& terms = relation.terms;
  const auto value_in_run = [&](std::size_t round, Term leaf) {
    return run[round].contains(leaf) ? run[round].at(leaf) : relation.zero(terms.sort(leaf));
  };
  std::vector<Term> needed{relation.most_steps};
  for (const TransitionRelation::Draw& draw : relation.draws) needed.push_back(draw.happens);
  for (const TransitionRelation::Draw& draw : relation.draws) {
    if (draw.kind == Kind::byte) needed.push_back(draw.value);
  }
  Unroller now(relation, relation.states_behind(needed), Unroller::Start::initially, value_in_run);
  Witness witness;
  ir::Step frame = 0;
  ir::Step steps = 0;
  for (std::size_t round = 0; round < run.size(); ++round) {
    if (round > 0) now.advance();
    const Term more_steps = now(relation.most_steps);
    steps = std::min(steps + terms[more_steps].value, ir::most_steps);
    for (const auto& [kind, happens, value, variable, is_choice, uses_input] : relation.draws) {
      if (now(happens) != ir::Terms::yes || (kind == Kind::initial_value && round > 0)) continue;
      const Term drawn = now(value);
      if (kind == Kind::havoc) {
        ++frame;
      } else if (kind == Kind::byte) {
        witness.input.push_back(static_cast<std::uint8_t>(terms[drawn].value));
      } else {
        witness.free_values.push_back(free_value(terms, frame, variable, drawn));
      }
    }
  }
  return {std::move(witness), steps};
}

/// For a witness that steps over calls, and so is only a guess. Its run gets more steps for those calls, but a fixed
/// amount of work: a recursion may descend for ever without completing a step.
std::optional<ir::Step> last_failing_step(const ResultStore& store, const Witness& witness, ir::Step steps) {
  constexpr ir::Step steps_in_calls = 1U << 18U;
  unsigned polls_left = 16;
  const Findings findings = replay(store.plain(), store.program().system, witness,
                                   {.first_step = store.options().first_step,
                                    .last_step = std::min(steps + steps_in_calls, ir::most_steps),
                                    .should_stop = [&] { return polls_left == 0 || --polls_left == 0; }});
  return findings.empty() ? std::nullopt : std::optional{findings.back().second->step};
}

}  // namespace

ProofTask::ProofTask(ResultStore& results, std::shared_ptr<const TransitionRelation> original,
                     std::function<bool()> stop)
    : store(results),
      relation(*original),
      should_stop(std::move(stop)),
      original_(std::move(original)),
      statuses_(relation.goals.size(), Status::open) {}

std::vector<std::size_t> ProofTask::open_goals() const {
  std::vector<std::size_t> goals;
  for (std::size_t goal = 0; goal < statuses_.size(); ++goal) {
    const bool is_wanted = check_of(goal) == ir::no_id || store.is_open(check_of(goal));
    if (statuses_[goal] == Status::open && is_wanted) goals.push_back(goal);
  }
  return goals;
}

std::vector<std::size_t> ProofTask::proved_goals() const {
  std::vector<std::size_t> goals;
  for (std::size_t goal = 0; goal < statuses_.size(); ++goal) {
    if (statuses_[goal] == Status::proved) goals.push_back(goal);
  }
  return goals;
}

std::unique_ptr<solvers::Solver> ProofTask::make_solver() {
  return solvers::make_solver(store.options().solver, relation.terms, should_stop);
}

void ProofTask::throw_if_stopped() const {
  if (should_stop()) throw solvers::Stopped{};
}

void ProofTask::post(const std::vector<std::size_t>& goals, const std::shared_ptr<const Proof>& proof) {
  for (const std::size_t goal : goals) {
    if (statuses_[goal] == Status::refuted) throw InternalError("induction has proved a check that it found to fail");
    statuses_[goal] = Status::proved;
  }
  for (std::size_t goal = 0; goal < statuses_.size(); ++goal) {
    if (check_of(goal) == ir::no_id && statuses_[goal] != Status::proved) return;
  }
  // A check that has failed is posted too, so that the store sees the contradiction.
  for (const std::size_t goal : proved_goals()) {
    if (check_of(goal) != ir::no_id) store.post_safe(Engine::induction, check_of(goal), proof);
  }
}

Proof ProofTask::evidence() const {
  Proof proof{.why = "an invariant holds at the start, is kept by each round, and excludes the failure",
              .relation = original_,
              .invariants = store.inductive_invariants()};
  std::erase_if(proof.invariants, [&](const auto& invariant) { return invariant->relation != original_; });
  proof.invariants.insert(proof.invariants.end(), own_invariants_.begin(), own_invariants_.end());
  return proof;
}

void ProofTask::prove(const std::vector<std::size_t>& goals, std::string why) {
  post(goals, proof_in_words(std::move(why)));
}

void ProofTask::prove_by_own(Term invariant, const std::vector<std::size_t>& goals, bool is_listed) {
  own_invariants_.push_back(std::make_shared<InductiveInvariant>(original_, relation.terms, invariant, goals));
  if (is_listed) store.post_inductive_invariant(own_invariants_.back(), false);
  post(goals, std::make_shared<const Proof>(evidence()));
}

void ProofTask::prove_by(Term invariant, const std::vector<std::size_t>& goals) {
  ++shared_invariants_;
  store.post_inductive_invariant(std::make_shared<InductiveInvariant>(original_, relation.terms, invariant, goals));
  post(goals, std::make_shared<const Proof>(evidence()));
}

void ProofTask::refute(const std::vector<std::size_t>& goals, const Counterexample& run) {
  if (std::ranges::any_of(goals, [&](std::size_t goal) { return check_of(goal) == ir::no_id; })) {
    if (store.program().trusts_returns && relation.calls.empty()) throw UnexpectedJump{};
    store.post_reason(Engine::induction, "induction cannot follow a computed jump that is not a return to the caller");
    std::ranges::fill(statuses_, Status::refuted);
    return;
  }
  for (const std::size_t goal : goals) statuses_[goal] = Status::refuted;
  const auto [witness, steps] = witness_of(relation, run);
  if (const auto last = relation.calls.empty() ? steps : last_failing_step(store, witness, steps))
    store.try_witness(Engine::induction, witness, *last);
  const auto is_confirmed = [&](std::size_t goal) { return store.failing_step(check_of(goal)).has_value(); };
  if (std::ranges::all_of(goals, is_confirmed) || store.should_stop()) return;
  if (!relation.calls.empty()) return store.post_reason(Engine::induction, "no summary of the recursion was found");
  if (store.options().first_step == 0) throw InternalError("an input found by induction does not replay");
  store.post_reason(Engine::induction, "induction does not go past a failure before the first step asked for");
}

}  // namespace brainscan::checkers

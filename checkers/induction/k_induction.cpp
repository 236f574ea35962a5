#include "checkers/induction/k_induction.hpp"

#include <algorithm>

namespace brainscan::checkers::induction {
namespace {

using ir::Term;
using solvers::Answer;

/// In conflicts. A step that is too hard is put off to a greater depth, so that it cannot hold up the base case.
constexpr std::uint64_t first_step_effort = 10'000;

/// Gates, clauses and terms each take about this many bytes, with what the solver keeps about them.
constexpr std::size_t bytes_per_part = 120;

}  // namespace

KInduction::Path::Path(Machine& machine, Ledger& ledger, Unroller::Start start)
    : leaves(1),
      unroller(machine, machine.states_behind(machine.roots()), start,
               [this, &machine](std::size_t round, Term leaf) {
                 leaves.resize(round + 1);
                 return leaves[round][leaf] = machine.fresh_like(leaf);
               }),
      solver(solvers::make_solver(ledger.board().options().solver, machine.terms,
                                  [&ledger] { return ledger.should_stop(); })) {}

KInduction::KInduction(Machine& machine, Ledger& ledger)
    : machine_(&machine),
      ledger_(&ledger),
      base_(machine, ledger, Unroller::Start::initially),
      step_(machine, ledger, Unroller::Start::anywhere),
      has_held_(machine.goals.size(), ir::Terms::yes),
      step_effort_(first_step_effort) {}

solvers::Size KInduction::size() const {
  const solvers::Size base = base_.solver->size();
  const solvers::Size step = step_.solver->size();
  return {base.gates + step.gates, base.variables + step.variables, base.clauses + step.clauses};
}

bool KInduction::deepen() {
  // A quarter of the memory: other engines run beside this one.
  const std::uint64_t parts = size().gates + size().clauses + machine_->terms.size();
  if (parts * bytes_per_part > ledger_->board().options().memory_limit / 4) return false;
  try_step();
  if (ledger_->should_stop() || !check_base()) return true;
  for (std::size_t goal = 0; goal < has_held_.size(); ++goal) {
    const Term holds = machine_->terms.bit_not(step_.unroller(machine_->goals[goal].failure));
    has_held_[goal] = machine_->terms.bit_and(has_held_[goal], holds);
  }
  base_.unroller.advance();
  step_.unroller.advance();
  ++depth_;
  return true;
}

Term KInduction::any_failure(Path& path, const std::vector<std::size_t>& goals) {
  Term any = ir::Terms::no;
  for (const std::size_t goal : goals) any = machine_->terms.bit_or(any, path.unroller(machine_->goals[goal].failure));
  return any;
}

std::vector<std::size_t> KInduction::failing(Path& path, const std::vector<std::size_t>& goals) {
  if (goals.size() == 1) return goals;
  std::vector<std::size_t> failed;
  ir::Substitution evaluate(machine_->terms, machine_->terms, [&](Term leaf) { return path.solver->value(leaf); });
  std::ranges::copy_if(goals, std::back_inserter(failed), [&](std::size_t goal) {
    return evaluate(path.unroller(machine_->goals[goal].failure)) == ir::Terms::yes;
  });
  if (failed.empty()) throw InternalError("a solver's assignment does not satisfy its query");
  return failed;
}

/// Finds the largest set of goals that carry each other over: one that fails is dropped, and no longer assumed.
void KInduction::try_step() {
  step_.solver->add(step_.unroller(machine_->constraint));
  step_.solver->add(step_.unroller(machine_->invariant));
  for (const std::size_t goal : ledger_->proved_goals()) {
    step_.solver->add(has_held_[goal]);
    step_.solver->add(machine_->terms.bit_not(step_.unroller(machine_->goals[goal].failure)));
  }
  std::vector<std::size_t> goals = ledger_->open_goals();
  while (!goals.empty()) {
    std::vector<Term> conditions{any_failure(step_, goals)};
    for (const std::size_t goal : goals) conditions.push_back(has_held_[goal]);
    const Answer answer = step_.solver->solve(conditions, step_effort_);
    if (answer == Answer::unsatisfiable) ledger_->prove(goals);
    if (answer == Answer::unknown) step_effort_ += step_effort_ / 2;
    if (answer != Answer::satisfiable) return;
    const std::vector<std::size_t> failed = failing(step_, goals);
    std::erase_if(goals, [&](std::size_t goal) { return std::ranges::binary_search(failed, goal); });
  }
}

bool KInduction::check_base() {
  base_.solver->add(base_.unroller(machine_->constraint));
  for (std::vector<std::size_t> goals; !(goals = ledger_->open_goals()).empty();) {
    const Term failure = any_failure(base_, goals);
    const Answer answer = base_.solver->solve({&failure, 1}, {});
    if (answer == Answer::unknown) return false;
    if (answer == Answer::unsatisfiable) {
      base_.solver->add(machine_->terms.bit_not(failure));
      if (!machine_->is_model()) break;
      for (const std::size_t goal : goals)
        ledger_->board().post_bound(Engine::induction, machine_->goals[goal].check, depth_);
      break;
    }
    Run run = base_.leaves;
    run.resize(depth_ + 1);
    for (auto& round : run) {
      for (auto& [leaf, value] : round) value = base_.solver->value(value);
    }
    ledger_->refute(failing(base_, goals), *machine_, run);
  }
  return true;
}

}  // namespace brainscan::checkers::induction

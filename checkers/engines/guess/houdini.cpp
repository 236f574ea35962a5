#include "checkers/engines/guess/houdini.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "checkers/engines/guess/candidate.hpp"
#include "checkers/engines/guess/conditions.hpp"
#include "checkers/engines/guess/tuning.hpp"
#include "checkers/engines/induction/prover.hpp"
#include "checkers/proofs/relation/unroller.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;
using ir::Terms;
using solvers::Answer;

class Houdini final : public Prover {
 public:
  explicit Houdini(ProofTask& task) : relation_(&task.relation), terms_(task.relation.terms), task_(&task) {
    const TransitionRelation& relation = task.relation;
    std::vector<Term> roots = relation.roots();
    roots.push_back(counter().term);
    states_ = relation.states_behind(roots);
    for (const TransitionRelation::State& state : states_) roots.push_back(state.next);
    const std::vector<Term> round = ir::cone(terms_, roots);
    for (const Term term : round) {
      if (terms_[term].op == Op::eq || terms_[term].op == Op::ult)
        constants_.push_back(terms_[terms_[term].args[1]].value);
    }
    std::vector<std::vector<TransitionRelation::State>> by_cut_point(relation.cut_points.size());
    for (const TransitionRelation::State& state : std::span{states_}.subspan(1))
      by_cut_point[state.cut_point].push_back(state);
    const std::vector<std::vector<Term>> conditions = conditions_by_cut_point(task.relation, round);
    for (std::size_t cut_point = 0; cut_point < relation.cut_points.size(); ++cut_point)
      candidates_.emplace_back(terms_, task.store.program().system, by_cut_point[cut_point], conditions[cut_point]);
    for (unsigned run = 0; run < guess_tuning.random_runs; ++run) sample_random_run();
    for (std::size_t cut_point = 0; cut_point < candidates_.size(); ++cut_point) unchecked_.insert(cut_point);
  }

  bool step() override {
    if (!unchecked_.empty()) {
      const std::size_t source = *unchecked_.begin();
      if (keeps_successors(source)) unchecked_.erase(source);
    } else if (judged_cut_points_ < candidates_.size()) {
      drop_goals_that_may_fail(judged_cut_points_);
      ++judged_cut_points_;
    } else {
      task_->prove_by(invariant(), goals_);
      return false;
    }
    return true;
  }

 private:
  [[nodiscard]] const TransitionRelation::State& counter() const { return relation_->states.front(); }

  Term invariant() {
    Term all = Terms::yes;
    for (std::size_t cut_point = 0; cut_point < candidates_.size(); ++cut_point)
      all = terms_.bit_and(all, terms_.bit_or(terms_.ne(counter().term, cut_point), candidates_[cut_point].claim()));
    return all;
  }

  /// Mostly a constant that the program compares with. A truth value is mostly false, so that the input goes on.
  Term random_value(ir::Sort sort, ir::Word greatest) {
    if (!sort.is_word()) return relation_->zero(sort);
    if (sort.width == 1) return random_() % guess_tuning.rounds_per_run == 0 ? Terms::yes : Terms::no;
    const ir::Word word =
        random_() % 3 == 0 || constants_.empty() ? random_() : constants_[random_() % constants_.size()];
    return terms_.constant(std::min(word & ir::all_ones(sort.width), greatest), sort.width);
  }

  void sample_random_run() {
    Unroller now(*relation_, states_, Unroller::Start::initially, [&](std::size_t, Term leaf) {
      return random_value(terms_.sort(leaf), terms_.bounds(leaf).greatest());
    });
    for (; now.round() < guess_tuning.rounds_per_run; now.advance()) {
      task_->throw_if_stopped();
      const Term cut_point = now(counter().term);
      if (terms_[cut_point].value >= candidates_.size()) return;
      candidates_[terms_[cut_point].value].admit(std::ref(now));
    }
  }

  /// One round from a cut point, with its equations solved: the simplifier then does most of the algebra.
  ir::Substitution round_from(std::size_t cut_point) {
    ir::Substitution here(terms_);
    here.set(counter().term, terms_.constant(cut_point, terms_.width(counter().term)));
    candidates_[cut_point].eliminate(here);
    return here;
  }

  Term assumed_in(std::size_t cut_point, ir::Substitution& here) {
    const Term claim = here(candidates_[cut_point].claim());
    return terms_.bit_and(claim, here(relation_->invariant));
  }

  /// Gives false if it had to weaken a candidate.
  bool keeps_successors(std::size_t source) {
    if (!candidates_[source].is_reached()) return true;
    ir::Substitution here = round_from(source);
    const Term assumed = assumed_in(source, here);
    ir::Substitution afterwards(terms_);
    for (const TransitionRelation::State& state : states_) afterwards.set(state.term, here(state.next));
    bool keeps_all = true;
    for (std::size_t target = 1; target < candidates_.size(); ++target) {
      const Term arrives = terms_.bit_and(assumed, terms_.eq(afterwards(counter().term), target));
      if (arrives == Terms::no || holds_or_weakens(candidates_[target], arrives, afterwards)) continue;
      unchecked_.insert(target);
      keeps_all = false;
    }
    return keeps_all;
  }

  bool holds_or_weakens(Candidate& candidate, Term arrives, ir::Substitution& afterwards) {
    const Term is_broken = terms_.bit_not(afterwards(candidate.claim()));
    if (is_broken == Terms::no) return true;
    // Each query has its own solver, because the equations tried before would only be ballast.
    const std::array query{arrives, is_broken};
    auto solver = interrupted_.first == query ? std::exchange(interrupted_, {}).second : task_->make_solver();
    const Answer answer = solver->solve(query, guess_tuning.conflicts_per_query);
    if (answer == Answer::unknown && task_->should_stop()) {
      interrupted_ = {query, std::move(solver)};
      throw solvers::Stopped{};
    }
    if (answer == Answer::unsatisfiable) return true;
    ir::Substitution evaluate(terms_, terms_, [&](Term leaf) { return solver->value(leaf); });
    if (answer == Answer::satisfiable && candidate.admit([&](Term term) { return evaluate(afterwards(term)); }))
      return false;
    return !candidate.give_up_something();
  }

  void drop_goals_that_may_fail(std::size_t cut_point) {
    ir::Substitution here = round_from(cut_point);
    const auto solver = task_->make_solver();
    solver->add(assumed_in(cut_point, here));
    for (const std::size_t goal : std::vector(goals_)) {
      const Term failure = here(relation_->goals[goal].failure);
      const Answer answer =
          failure == Terms::no ? Answer::unsatisfiable : solver->solve({&failure, 1}, guess_tuning.conflicts_per_query);
      if (answer == Answer::unknown) task_->throw_if_stopped();
      if (answer != Answer::unsatisfiable) std::erase(goals_, goal);
    }
  }

  TransitionRelation* relation_;
  Terms& terms_;
  ProofTask* task_;
  std::vector<TransitionRelation::State> states_;  ///< Those that matter, with the counter first.
  std::vector<ir::Word> constants_;
  std::vector<Candidate> candidates_;
  /// The cut points whose successors may break a candidate.
  std::set<std::size_t> unchecked_;
  /// A query that will be asked again, and its solver.
  std::pair<std::array<Term, 2>, std::unique_ptr<solvers::Solver>> interrupted_;
  /// The goals that the candidates exclude at the first so many cut points.
  std::vector<std::size_t> goals_ = task_->open_goals();
  std::size_t judged_cut_points_ = 0;
  std::mt19937_64 random_{task_->store.options().seed};
};

}  // namespace

std::unique_ptr<EngineBase> make_houdini(ResultStore& store) {
  return make_prover<Houdini>(store, Role::finds_invariants);
}

}  // namespace brainscan::checkers

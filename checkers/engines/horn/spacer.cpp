#include "checkers/engines/horn/spacer.hpp"

#include <algorithm>
#include <deque>

#include "checkers/engines/guess/conditions.hpp"
#include "checkers/engines/induction/prover.hpp"
#include "ir/walk.hpp"
#include "solvers/smt/horn.hpp"
#include "solvers/smt/integer_model.hpp"
#include "solvers/smt/integers.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using ir::Terms;
using Goals = std::vector<std::size_t>;

/// Spacer would not finish with more.
constexpr std::size_t most_terms = 5000;

class Spacer final : public Prover {
  using State = TransitionRelation::State;

 public:
  explicit Spacer(ProofTask& task)
      : task_(task), relation_(task.relation), terms_(task.relation.terms), arguments_(relation_.cut_points.size()) {
    if (relation_.terms_of_round().size() > most_terms) return;
    for (const State& state : relation_.states_behind(relation_.roots())) {
      if (state.term != counter().term && terms_.sort(state.term).is_word())
        arguments_[state.cut_point].push_back(state);
    }
    for (std::size_t cut_point = 0; cut_point < arguments_.size(); ++cut_point) add_rounds_from(cut_point);
    groups_.push_back(task.open_goals());
  }

  /// Tries a group of goals together. If that fails or takes long, its halves wait their turn.
  bool step() override {
    if (groups_.empty()) return false;
    const Goals open = task_.open_goals();
    Goals goals;
    std::ranges::set_intersection(groups_.front(), open, std::back_inserter(goals));
    groups_.pop_front();
    try {
      if (!goals.empty() && !prove(goals) && goals.size() > 1) put_off(goals);
    } catch (const solvers::Stopped&) {
      put_off(goals);
      throw;
    } catch (const solvers::SolverError& error) {
      // Nobody has asked for Z3, so the other engines go on without it.
      task_.store.post_reason(Engine::induction, error.what());
      return false;
    }
    return true;
  }

 private:
  [[nodiscard]] const State& counter() const { return relation_.states.front(); }

  void put_off(const Goals& goals) {
    const auto middle = goals.begin() + std::ssize(goals) / 2;
    groups_.emplace_back(goals.begin(), middle);
    groups_.emplace_back(middle, goals.end());
  }

  /// Either reading is exact, but invariants are only linear in the one that the program has in mind.
  [[nodiscard]] bool is_signed(const State& state) const {
    return terms_.width(state.term) > 1 && (state.slot.cell || has_sign(task_.store.program().system, state));
  }

  [[nodiscard]] bool is_return(std::size_t cut_point) const { return relation_.cut_points[cut_point].is_return; }

  /// The cut point's predicate, applied to what `argument` gives for each of its states. That of a return first takes
  /// whether the call is made at all, and holds of anything if not.
  std::string predicate(std::size_t cut_point, const std::function<std::string(const State&)>& argument,
                        const std::string& is_called = "true") const {
    std::string text = std::string("at").append(std::to_string(cut_point));
    if (is_return(cut_point)) text.append(" ").append(is_called);
    for (const State& state : arguments_[cut_point]) text.append(" ").append(argument(state));
    return arguments_[cut_point].empty() && !is_return(cut_point) ? text : std::string("(").append(text).append(")");
  }

  /// That each call of a round from `source` returns as its procedure's predicate allows.
  std::string summaries(solvers::IntegerFormula& formula, std::size_t source, ir::Substitution& here) const {
    std::string all;
    for (const TransitionRelation::Call& call : relation_.calls) {
      if (call.source != source) continue;
      const std::map<Term, Term> values = call.values();
      const auto value = [&](const State& state) {
        const Term word = values.at(state.term);
        return state.slot.is_at_entry ? formula.number(here(word), is_signed(state))
                                      : formula.declare(word, is_signed(state));
      };
      all.append(predicate(call.exit, value, formula.truth(here(call.happens)))).append(" ");
    }
    return all;
  }

  /// That a round from `source` in which `condition` holds leads to `target`. Without one, that there is no such round.
  void add_clause(solvers::HornClauses& problem, std::size_t source, Term condition,
                  std::optional<std::size_t> target) {
    task_.throw_if_stopped();
    ir::Substitution here(terms_);
    here.set(counter().term, terms_.constant(source, terms_.width(counter().term)));
    if (here(condition) == Terms::no || is_return(source)) return;
    solvers::IntegerFormula formula(terms_);
    const std::string before =
        predicate(source, [&](const State& state) { return formula.declare(state.meaning, is_signed(state)); });
    std::string guard = summaries(formula, source, here);
    guard += formula.truth(here(terms_.bit_and(condition, relation_.invariant)));
    const auto next = [&](const State& state) {
      ir::Substitution afterwards(terms_);
      afterwards.set(state.term, here(state.next));
      return formula.number(afterwards(state.meaning), is_signed(state));
    };
    const std::string after = target ? predicate(*target, next) : "false";
    problem.clauses.push_back(
        formula.implication("(and " + (source == 0 ? "true" : before) + " " + guard + ")", after));
  }

  void add_rounds_from(std::size_t source) {
    if (source != 0) {
      rounds_.declarations += "(declare-fun at" + std::to_string(source) + (is_return(source) ? " (Bool" : " (");
      for (std::size_t left = arguments_[source].size(); left > 0; --left) rounds_.declarations += " Int";
      rounds_.declarations += ") Bool)\n";
    }
    if (is_return(source)) {
      solvers::IntegerFormula formula(terms_);
      // The arguments of a call that is not made need not keep the states' promises.
      const auto any = [&](const State& state) {
        return formula.declare(relation_.fresh(terms_.sort(state.term)), is_signed(state));
      };
      const std::string is_not_called = predicate(source, any, "false");
      rounds_.clauses.push_back(formula.implication("true", is_not_called));
    }
    for (std::size_t target = 1; target < arguments_.size(); ++target)
      add_clause(rounds_, source, terms_.eq(counter().next, target), target);
  }

  /// No term if a predicate cannot be said of words.
  Term invariant_in(const std::string& solution) {
    Term all = Terms::yes;
    for (std::size_t at = 1; at < arguments_.size(); ++at) {
      std::vector<solvers::IntegerArgument> arguments;
      if (is_return(at)) arguments.push_back({Terms::yes});
      for (const State& state : arguments_[at]) arguments.push_back({state.meaning, is_signed(state)});
      const Term holds =
          solvers::apply_predicate(solution, std::string("at").append(std::to_string(at)), arguments, terms_);
      if (!holds) return {};
      all = terms_.bit_and(all, terms_.bit_or(terms_.ne(counter().term, at), holds));
    }
    return all;
  }

  bool prove(const Goals& goals) {
    Term failure = Terms::no;
    for (const std::size_t goal : goals) failure = terms_.bit_or(failure, relation_.goals[goal].failure);
    solvers::HornClauses problem = rounds_;
    for (std::size_t source = 0; source < arguments_.size(); ++source) add_clause(problem, source, failure, {});
    Term invariant = Terms::yes;
    if (problem.clauses.size() != rounds_.clauses.size()) {
      const std::optional<std::string> solution =
          solvers::confirmed_solution(problem, task_.store.options().memory_limit, task_.should_stop);
      if (!solution) return false;
      invariant = invariant_in(*solution);
    }
    if (invariant) {
      task_.prove_by_own(invariant, goals);
    } else {
      task_.prove(goals, "a linear invariant over the integers excludes the failure");
    }
    return true;
  }

  ProofTask& task_;
  TransitionRelation& relation_;
  Terms& terms_;
  std::vector<std::vector<State>> arguments_;  ///< For each cut point, its words that matter.
  solvers::HornClauses rounds_;
  std::deque<Goals> groups_;
};

}  // namespace

std::unique_ptr<EngineBase> make_spacer(ResultStore& store) {
  return make_prover<Spacer>(store, Role::finds_invariants);
}

}  // namespace brainscan::checkers

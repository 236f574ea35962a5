#include "checkers/induction/program/invariants.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "checkers/induction/program/guess.hpp"
#include "checkers/induction/unroller.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers::induction {
namespace {

using ir::Op;
using ir::Term;
using ir::Terms;
using solvers::Answer;

constexpr unsigned random_runs = 6;
constexpr unsigned rounds_per_run = 24;
constexpr std::size_t most_conditions = 64;
constexpr std::uint64_t conflicts_per_query = 20'000;

class Search {
 public:
  Search(Machine& machine, Ledger& ledger) : machine_(&machine), terms_(machine.terms), ledger_(&ledger) {
    std::vector<Term> roots = machine.roots();
    roots.push_back(counter().term);
    states_ = machine.states_behind(roots);
    for (const Machine::State& state : states_) roots.push_back(state.next);
    const std::vector<Term> round = ir::cone(terms_, roots);
    for (const Term term : round) {
      if (terms_[term].op == Op::eq || terms_[term].op == Op::ult)
        constants_.push_back(terms_[terms_[term].args[1]].value);
    }
    std::vector<std::vector<Machine::State>> by_phase(machine.phases);
    for (const Machine::State& state : std::span{states_}.subspan(1)) by_phase[state.phase].push_back(state);
    const std::vector<std::vector<Term>> conditions = conditions_by_phase(round);
    for (std::size_t phase = 0; phase < machine.phases; ++phase)
      guesses_.emplace_back(terms_, by_phase[phase], conditions[phase]);
  }

  void run() {
    for (unsigned run = 0; run < random_runs; ++run) sample_random_run();
    for (std::size_t phase = 0; phase < guesses_.size(); ++phase) unchecked_.insert(phase);
    while (!unchecked_.empty()) check_successors(unchecked_.extract(unchecked_.begin()).value());
    prove_goals();
    for (std::size_t phase = 0; phase < guesses_.size(); ++phase) {
      const Term is_elsewhere = terms_.ne(counter().term, phase);
      machine_->invariant = terms_.bit_and(machine_->invariant, terms_.bit_or(is_elsewhere, guesses_[phase].claim()));
    }
  }

 private:
  [[nodiscard]] const Machine::State& counter() const { return machine_->states.front(); }

  void throw_if_stopped() const {
    if (ledger_->should_stop()) throw solvers::Stopped{};
  }

  /// The comparisons that the program makes of one phase's states alone, and what they turn into when a loop ends.
  std::vector<std::vector<Term>> conditions_by_phase(const std::vector<Term>& round) {
    // A phase of 0 is for terms without leaves.
    const std::size_t mixed = machine_->phases;
    tsl::robin_map<Term, std::size_t> phase_of;
    for (const Machine::State& state : std::span{states_}.subspan(1)) phase_of[state.term] = state.phase;
    std::vector<std::vector<Term>> conditions(machine_->phases);
    for (const Term term : round) {
      const ir::Node node = terms_[term];
      std::size_t phase = node.op == Op::variable ? mixed : 0;
      for (const Term operand : node.operands()) {
        if (const std::size_t own = phase_of.at(operand); own != 0) phase = phase == 0 || phase == own ? own : mixed;
      }
      phase_of.try_emplace(term, phase);
      if (!ir::is_comparison(node.op) || phase == mixed || conditions[phase].size() >= most_conditions) continue;
      const auto [a, b, none] = node.args;
      if (terms_.sort(a).is_array()) continue;
      const Op less = node.op == Op::slt ? Op::slt : Op::ult;
      conditions[phase].insert(conditions[phase].end(), {term, terms_.binary(less, a, b), terms_.binary(less, b, a)});
    }
    return conditions;
  }

  /// Mostly a constant that the program compares with. A truth value is mostly false, so that the input goes on.
  Term random_value(ir::Sort sort, ir::Word greatest) {
    if (!sort.is_word()) return machine_->zero(sort);
    if (sort.width == 1) return random_() % rounds_per_run == 0 ? Terms::yes : Terms::no;
    const ir::Word word =
        random_() % 3 == 0 || constants_.empty() ? random_() : constants_[random_() % constants_.size()];
    return terms_.constant(std::min(word & ir::all_ones(sort.width), greatest), sort.width);
  }

  void sample_random_run() {
    Unroller now(*machine_, states_, Unroller::Start::initially, [&](std::size_t, Term leaf) {
      return random_value(terms_.sort(leaf), terms_.bounds(leaf).greatest());
    });
    for (; now.round() < rounds_per_run; now.advance()) {
      throw_if_stopped();
      const Term phase = now(counter().term);
      if (terms_[phase].value >= guesses_.size()) return;
      guesses_[terms_[phase].value].admit(std::ref(now));
    }
  }

  /// One round from a phase, with its equations solved: the simplifier then does most of the algebra.
  ir::Substitution round_from(std::size_t phase) {
    ir::Substitution here(terms_);
    here.set(counter().term, terms_.constant(phase, terms_.width(counter().term)));
    guesses_[phase].eliminate(here);
    return here;
  }

  Term assumed_in(std::size_t phase, ir::Substitution& here) {
    const Term claim = here(guesses_[phase].claim());
    return terms_.bit_and(claim, here(machine_->invariant));
  }

  /// Each query has its own, because the equations tried before would only be ballast.
  std::unique_ptr<solvers::Solver> new_solver() {
    return solvers::make_solver(ledger_->board().options().solver, terms_, [&] { return ledger_->should_stop(); });
  }

  void check_successors(std::size_t source) {
    if (!guesses_[source].is_reached()) return;
    ir::Substitution here = round_from(source);
    const Term assumed = assumed_in(source, here);
    ir::Substitution afterwards(terms_);
    for (const Machine::State& state : states_) afterwards.set(state.term, here(state.next));
    for (std::size_t target = 1; target < guesses_.size(); ++target) {
      const Term arrives = terms_.bit_and(assumed, terms_.eq(afterwards(counter().term), target));
      if (arrives == Terms::no || holds_or_weakens(guesses_[target], arrives, afterwards)) continue;
      unchecked_.insert({source, target});
    }
  }

  bool holds_or_weakens(Guess& guess, Term arrives, ir::Substitution& afterwards) {
    const Term is_broken = terms_.bit_not(afterwards(guess.claim()));
    if (is_broken == Terms::no) return true;
    const auto solver = new_solver();
    const Answer answer = solver->solve(std::array{arrives, is_broken}, conflicts_per_query);
    throw_if_stopped();
    if (answer == Answer::unsatisfiable) return true;
    ir::Substitution evaluate(terms_, terms_, [&](Term leaf) { return solver->value(leaf); });
    if (answer == Answer::satisfiable && guess.admit([&](Term term) { return evaluate(afterwards(term)); }))
      return false;
    return !guess.give_up_something();
  }

  void prove_goals() {
    std::vector<std::size_t> goals = ledger_->open_goals();
    for (std::size_t phase = 0; phase < guesses_.size(); ++phase) {
      ir::Substitution here = round_from(phase);
      const auto solver = new_solver();
      solver->add(assumed_in(phase, here));
      std::erase_if(goals, [&](std::size_t goal) {
        const Term failure = here(machine_->goals[goal].failure);
        return failure != Terms::no && solver->solve({&failure, 1}, conflicts_per_query) != Answer::unsatisfiable;
      });
    }
    ledger_->prove(goals);
  }

  Machine* machine_;
  Terms& terms_;
  Ledger* ledger_;
  std::vector<Machine::State> states_;  ///< Those that matter, with the counter first.
  std::vector<ir::Word> constants_;
  std::vector<Guess> guesses_;
  /// The phases whose successors may break a guess.
  std::set<std::size_t> unchecked_;
  std::mt19937_64 random_{ledger_->board().options().seed};
};

}  // namespace

void find_invariants(Machine& machine, Ledger& ledger) { Search(machine, ledger).run(); }

}  // namespace brainscan::checkers::induction

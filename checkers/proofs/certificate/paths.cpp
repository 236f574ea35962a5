#include "checkers/proofs/certificate/paths.hpp"

#include <algorithm>

#include "checkers/proofs/algebra/algebraic_solver.hpp"
#include "checkers/proofs/certificate/tuning.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::LocationId;
using ir::Term;
using ir::Terms;
using Move = Certificate::Move;

/// The runs that are at one point.
struct Runs {
  Point point;
  Term path = Terms::yes;
  /// No fault has ended them. It is kept off the path, so that the two sides of a branch cancel where they meet.
  Term is_alive = Terms::yes;
  Valuation values;
  std::vector<std::pair<std::size_t, std::size_t>> sources;  ///< The steps and edges by which they came.
  std::map<Point, unsigned> rounds;                          ///< Of each loop, since it was entered.
  unsigned open_rounds = 0;                                  ///< How often a solver had to say that they go on.
  bool may_repeat = false;
};

class PathFinder {
 public:
  PathFinder(const ir::Program& program, Unfolding& unfolding, std::size_t claim, PathContext& context,
             PathLimits limits, const solvers::Choice& solver, const std::function<bool()>& should_stop)
      : program_(program),
        system_(program.system),
        unfolding_(unfolding),
        terms_(unfolding.arena.terms),
        claim_(unfolding.claims[claim]),
        context_(context),
        limits_(limits),
        solver_(solvers::make_solver(solver, terms_, should_stop)),
        should_stop_(should_stop) {}

  void follow() {
    Evaluator at_start(terms_, claim_.values);
    for (const Term candidate : claim_.candidates) premises_ = terms_.bit_and(premises_, at_start(candidate));
    has_products_ =
        std::ranges::any_of(ir::cone(terms_, claim_.candidates), [&](Term term) { return is_nonlinear(terms_, term); });
    Runs first{.point = claim_.point, .values = claim_.values};
    first.values.resize(vocabulary_.state_size());
    execute(std::move(first));
    while (!waiting_.empty()) execute(std::move(waiting_.extract(waiting_.begin()).mapped()));
  }

 private:
  Term guard_of(const Runs& runs) { return terms_.bit_and(runs.path, runs.is_alive); }
  void stray(Term guard) { claim_.strays = terms_.bit_or(claim_.strays, guard); }

  bool is_feasible(Runs& runs) {
    if (runs.path == Terms::yes || !feasible_.insert(runs.path).second) return true;
    if (++runs.open_rounds > certificate_tuning.most_open_rounds) throw TooManyPaths{};
    const auto answer = solver_->solve(std::array{premises_, runs.path}, certificate_tuning.conflicts_for_a_round);
    if (answer != solvers::Answer::unsatisfiable) return true;
    feasible_.erase(runs.path);
    return false;
  }

  void execute(Runs runs) {
    if (should_stop_()) throw solvers::Stopped{};
    if (runs.may_repeat && !is_feasible(runs)) return stray(guard_of(runs));
    if (const auto rounds = runs.rounds.find(runs.point);
        rounds != runs.rounds.end() && rounds->second > limits_.rounds)
      throw TooManyPaths{runs.point};
    std::vector<Certificate::Step>& steps = claim_.map.steps;
    if (steps.size() >= limits_.steps) throw TooManyPaths{};
    for (const auto& [step, edge] : runs.sources) move_of(step, edge, Move::Kind::to_step, steps.size());
    const ir::Location& location = system_.locations[runs.point.location];
    steps.push_back({runs.point.location, std::vector<Move>(location.edges.size())});

    Evaluator evaluate(terms_, runs.values);
    for (const ir::Site& site : location.sites) pass(site, evaluate(site.failure), runs);
    for (std::size_t at = 0; at < location.edges.size(); ++at) {
      const ir::Edge& edge = location.edges[at];
      const Term path = terms_.bit_and(runs.path, evaluate(edge.guard));
      if (path == Terms::no || runs.is_alive == Terms::no) continue;
      Runs next{runs.point, path, runs.is_alive, runs.values, {{steps.size() - 1, at}}, runs.rounds, runs.open_rounds};
      for (const auto& [variable, value] : edge.assignments) next.values[variable] = evaluate.content(value);
      perform(edge.effect, next.values);
      take(edge, evaluate(edge.computed_target), std::move(next));
    }
  }

  void move_of(std::size_t step, std::size_t edge, Move::Kind kind, std::size_t to) {
    Move& move = claim_.map.steps[step].moves[edge];
    move.kind = kind;
    move.to = to;
  }

  void pass(const ir::Site& site, Term failure, Runs& runs) {
    if (!site.is_assumption() && failure != Terms::no) {
      Term& any = claim_.failures.try_emplace(site.check, Terms::no).first->second;
      any = terms_.bit_or(any, terms_.bit_and(guard_of(runs), failure));
    }
    if (!site.is_assumption() && !system_.checks[site.check].ends_run) return;
    // What rests on a stated invariant is to name it as its reason.
    if (!site.is_assumption() && system_.checks[site.check].is_invariant && claim_.map.steps.size() == 1) return;
    Term& narrowed = site.is_assumption() && site.is_stated ? runs.path : runs.is_alive;
    narrowed = terms_.bit_and(narrowed, terms_.bit_not(failure));
  }

  /// As in the script, with the unread bytes counted.
  void perform(const ir::Effect& effect, Valuation& values) {
    TransitionRelation& arena = unfolding_.arena;
    if (effect.kind == ir::Effect::Kind::havoc) {
      for (const ir::VariableId result : effect.results) values[result] = {arena.fresh_like(system_.term(result))};
    }
    if (effect.kind != ir::Effect::Kind::read_byte) return;
    Term& unread = values[vocabulary_.unread_bytes()].whole;
    const bool counts = unfolding_.counts_input && !effect.is_choice;
    Term is_empty = counts ? terms_.eq(unread, 0) : Terms::no;
    if (effect.results.size() > 1) {
      Term& has_ended = values[vocabulary_.input_has_ended()].whole;
      is_empty = has_ended = terms_.bit_or(terms_.bit_or(has_ended, arena.fresh({1})), is_empty);
      values[effect.results[1]] = {terms_.bit_not(is_empty)};
    }
    const Term byte = arena.fresh_like(system_.term(effect.results[0]));
    values[effect.results[0]] = {terms_.ite(is_empty, arena.zero(terms_.sort(byte)), byte)};
    if (counts) unread = terms_.ite(is_empty, unread, terms_.add(unread, ~ir::Word{0}));
  }

  void take(const ir::Edge& edge, Term address, Runs next) {
    Point& point = next.point;
    LocationId from = point.location;
    const bool is_return = edge.transfer == ir::Transfer::return_from_call;
    if (is_return && point.calls.empty() && point.within != ir::no_id) return leave_procedure(address, next);
    point.location = address ? computed_target(is_return, address, next) : edge.target;
    if (point.location == ir::no_id || next.path == Terms::no) return;
    if (edge.transfer == ir::Transfer::call && context_.is_summarised(point.location)) {
      claim_.recursive_calls.insert({point.calls, from, point.within});
      if (!step_over(edge, next)) return;
    } else if (edge.transfer == ir::Transfer::call) {
      next.may_repeat = std::ranges::count(point.calls, from) != 0;
      point.calls.push_back(std::exchange(from, ir::no_id));
    } else if (is_return && !point.calls.empty()) {
      from = point.calls.back();
      point.calls.pop_back();
    }
    arrive(std::move(next), from);
  }

  /// The runs that go anywhere else leave the map.
  LocationId computed_target(bool is_return, Term address, Runs& runs) {
    LocationId expected = ir::no_id;
    // The passes may rest on each return going to its call, so then the script is to show that.
    if (const auto word = terms_.word(address); word && !program_.trusts_returns) {
      if (const auto found = system_.addresses.find(*word); found != system_.addresses.end()) return found->second;
    } else if (is_return && !runs.point.calls.empty()) {
      const std::vector<ir::Edge>& edges = system_.locations[runs.point.calls.back()].edges;
      expected = std::ranges::find(edges, ir::Transfer::call, &ir::Edge::transfer)->resume;
    }
    expect(address, expected, runs);
    return expected;
  }

  void expect(Term address, LocationId location, Runs& runs) {
    Term leads_there = Terms::no;
    for (const auto& [word, target] : system_.addresses) {
      if (target == location) leads_there = terms_.bit_or(leads_there, terms_.eq(address, word));
    }
    stray(terms_.bit_and(guard_of(runs), terms_.bit_not(leads_there)));
    runs.is_alive = terms_.bit_and(runs.is_alive, leads_there);
  }

  /// With the values that the variables had at the entry, and the index.
  [[nodiscard]] Valuation completed(Valuation now, std::span<const Content> at_entry) const {
    now.insert(now.end(), at_entry.begin(), at_entry.end());
    now.push_back(claim_.values.back());
    return now;
  }

  void arrive_at_claim(std::size_t claim, const Runs& runs) {
    for (const auto& [step, edge] : runs.sources) move_of(step, edge, Move::Kind::to_claim, claim);
    const auto at_entry = std::span{claim_.values}.subspan(vocabulary_.state_size(), vocabulary_.state_size());
    claim_.arrivals.push_back({claim, guard_of(runs), completed(runs.values, at_entry)});
  }

  void leave_procedure(Term address, const Runs& runs) {
    const std::size_t exit = *claim_.map.exit;
    const Term expected = Evaluator(terms_, claim_.values)(unfolding_.claims[exit].map.return_address);
    stray(terms_.bit_and(guard_of(runs), address ? terms_.ne(address, expected) : Terms::yes));
    arrive_at_claim(exit, runs);
  }

  bool step_over(const ir::Edge& call, Runs& runs) {
    const LocationId callee = runs.point.location;
    const std::size_t entry = *context_.claim_at({.location = callee, .within = callee});
    const std::size_t exit = *unfolding_.claims[entry].map.exit;
    const auto [step, edge] = runs.sources.front();
    claim_.map.steps[step].moves[edge].over = entry;
    const Valuation before = runs.values;
    claim_.arrivals.push_back({entry, guard_of(runs), completed(before, before)});
    if (!context_.step_over(exit, call, runs.values)) return false;
    // The postcondition says nothing about a call that never returns.
    const Term has_returned = unfolding_.arena.fresh({1});
    runs.is_alive = terms_.bit_and(runs.is_alive, has_returned);
    claim_.returns.push_back({exit, has_returned, completed(runs.values, before)});
    const Term address = Evaluator(terms_, claim_.returns.back().values)(unfolding_.claims[exit].map.return_address);
    expect(address, runs.point.location = call.resume, runs);
    return call.resume != ir::no_id;
  }

  /// `from` is the location before in the same procedure, if there is one.
  void arrive(Runs next, LocationId from) {
    // An entry's claim is about a new call, which a loop's next round is not.
    if (next.point.calls.empty() && next.point.location == next.point.within) throw TooManyPaths{};
    if (const auto claim = context_.claim_at(next.point)) return arrive_at_claim(*claim, next);
    const ir::Flow& flow = program_.flow;
    const LocationId to = next.point.location;
    const bool goes_back = from != ir::no_id && flow.rank(to) <= flow.rank(from);
    if (goes_back) {
      ++next.rounds[next.point];
      next.may_repeat = true;
    } else if (flow.is_loop_head(to)) {
      next.rounds.erase(next.point);
    }
    std::vector<std::uint64_t> turn;
    turn.reserve(next.point.calls.size() + 1);
    for (const LocationId call : next.point.calls) turn.push_back(flow.turn(call, false));
    turn.push_back(flow.turn(to, goes_back && flow.is_loop_head(to)));
    // A solver multiplies a polynomial out only if no choice is within it.
    if (has_products_ && claim_.map.steps.size() < certificate_tuning.most_steps_apart) turn.push_back(~arrivals_++);
    if (const auto earlier = waiting_.find(turn); earlier != waiting_.end()) return merge(earlier->second, next);
    waiting_.emplace(std::move(turn), std::move(next));
  }

  void merge(Runs& into, const Runs& other) {
    for (std::size_t at = 0; at < into.values.size(); ++at) into.values[at].merge(terms_, other.path, other.values[at]);
    into.is_alive = terms_.ite(other.path, other.is_alive, into.is_alive);
    into.path = terms_.bit_or(into.path, other.path);
    into.sources.insert(into.sources.end(), other.sources.begin(), other.sources.end());
    for (const auto& [head, count] : other.rounds) into.rounds[head] = std::max(into.rounds[head], count);
    into.open_rounds = std::max(into.open_rounds, other.open_rounds);
    into.may_repeat = into.may_repeat || other.may_repeat;
  }

  const ir::Program& program_;
  const ir::System& system_;
  Vocabulary vocabulary_{system_};
  Unfolding& unfolding_;
  Terms& terms_;
  Unfolding::Claim& claim_;
  PathContext& context_;
  PathLimits limits_;
  std::unique_ptr<solvers::Solver> solver_;
  const std::function<bool()>& should_stop_;
  Term premises_ = Terms::yes;
  bool has_products_ = false;
  std::uint64_t arrivals_ = 0;
  std::set<Term> feasible_;
  /// In the order that lets runs meet again: see `ir::Flow::turn`.
  std::map<std::vector<std::uint64_t>, Runs> waiting_;
};

}  // namespace

void follow_paths(const ir::Program& program, Unfolding& unfolding, std::size_t claim, PathContext& context,
                  PathLimits limits, const solvers::Choice& solver, const std::function<bool()>& should_stop) {
  Unfolding::Claim& start = unfolding.claims[claim];
  start.map.steps.clear();
  start.failures.clear();
  start.strays = Terms::no;
  start.arrivals.clear();
  start.returns.clear();
  start.recursive_calls.clear();
  PathFinder(program, unfolding, claim, context, limits, solver, should_stop).follow();
}

}  // namespace brainscan::checkers

#include "checkers/engines/termination/recurrent_set.hpp"

#include "checkers/engines/guess/conditions.hpp"
#include "checkers/engines/termination/state_names.hpp"
#include "checkers/engines/termination/tuning.hpp"
#include "checkers/proofs/lasso.hpp"
#include "ir/conjuncts.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using ir::Terms;
using solvers::Answer;

/// Whether a state of the relation can be read off a concrete run.
bool is_plain_word(const ir::System& system, const Terms& terms, const Rounds::State& state) {
  const Slot& slot = state.slot;
  if (!terms.sort(state.term).is_word() || !state.meaning || slot.is_at_entry ||
      slot.variable >= system.variables.size())
    return false;
  // Within a recursion, the relation counts a stack from the present call.
  const auto is_stack = [&](const ir::Variable& array) { return array.is_hidden && array.cursor != ir::no_id; };
  return !is_stack(system.variables[slot.variable]) &&
         std::ranges::none_of(system.variables, [&](const ir::Variable& array) {
           return is_stack(array) && array.cursor == slot.variable;
         });
}

}  // namespace

RecurrentSets::RecurrentSets(ProofTask& task, Rounds& rounds, const ir::Loops& loops)
    : task_(task),
      rounds_(rounds),
      terms_(task.relation.terms),
      is_cut_(task.store.program().system.locations.size()),
      solver_(task.make_solver()),
      choose_(terms_) {
  TransitionRelation& relation = task.relation;
  const ir::System& system = task.store.plain();
  for (ir::CheckId check = 0; check < system.checks.size(); ++check) {
    if (system.checks[check].is_loop())
      std::ranges::move(scopes_of(relation, system, loops, check), std::back_inserter(scopes_));
  }
  std::vector<Term> next_values{relation.states.front().next};
  for (std::size_t at = 1; at < relation.cut_points.size(); ++at) {
    cut_points_[relation.cut_points[at]] = at;
    is_cut_[relation.cut_points[at].location] = 1;
    for (const Rounds::State& state : rounds.states_at(at)) next_values.push_back(state.next);
  }
  conditions_ = conditions_by_cut_point(relation, ir::cone(terms_, next_values));
}

std::optional<std::size_t> RecurrentSets::cut_point_of(const Stepper<domains::Concrete>& now) const {
  Point point{.location = now.location()};
  for (auto call = now.calls().rbegin(); call != now.calls().rend() && point.within == ir::no_id; ++call) {
    const std::vector<ir::Edge>& edges = task_.store.program().system.locations[*call].edges;
    const auto edge = std::ranges::find(edges, ir::Transfer::call, &ir::Edge::transfer);
    if (edge != edges.end() && cut_points_.contains({.location = edge->target, .within = edge->target})) {
      point.within = edge->target;
    } else {
      point.calls.push_back(*call);
    }
  }
  std::ranges::reverse(point.calls);
  const auto found = cut_points_.find(point);
  return found == cut_points_.end() ? std::nullopt : std::optional{found->second};
}

ir::Substitution RecurrentSets::values_in(const Stepper<domains::Concrete>& now) {
  return {terms_, terms_, [this, &now](Term leaf) {
            const Rounds::State* state = rounds_.state_of(leaf);
            if (state == nullptr || !is_plain_word(task_.store.plain(), terms_, *state)) return leaf;
            const auto id = static_cast<ir::VariableId>(state->slot.variable);
            const ir::Word word = (state->slot.cell ? now.array(id).load(*state->slot.cell) : now.get(id)).word;
            return terms_.constant(word - state->offset, terms_.width(leaf));
          }};
}

Candidate& RecurrentSets::candidate_at(std::size_t point) {
  if (const auto found = candidates_.find(point); found != candidates_.end()) return found->second;
  const ir::System& system = task_.store.plain();
  std::vector<Rounds::State> states = rounds_.states_at(point);
  std::erase_if(states, [&](const Rounds::State& state) { return !is_plain_word(system, terms_, state); });
  return candidates_.try_emplace(point, terms_, system, states, conditions_[point]).first->second;
}

bool RecurrentSets::take_samples(WatchedRun& run) {
  candidates_.clear();
  const std::uint64_t end = run.edges() + lasso_tuning.edges_for_samples;
  for (std::size_t samples = 0; samples < lasso_tuning.samples_of_a_set && run.edges() < end;) {
    if (!run.advance(end - run.edges(), is_cut_.data())) return false;
    const std::optional<std::size_t> point = cut_point_of(run.stepper());
    if (!point) continue;
    ir::Substitution values = values_in(run.stepper());
    // The stepper forgets what freed blocks held, and a proof must not rest on a contradiction.
    if (samples++ == 0 && values(rounds_.during(*point, task_.relation.invariant)) == Terms::no) return false;
    candidate_at(*point).admit(std::ref(values));
  }
  return !candidates_.empty();
}

const LoopScope* RecurrentSets::innermost_scope() const {
  const LoopScope* innermost = nullptr;
  for (const LoopScope& scope : scopes_) {
    const bool holds_all =
        std::ranges::all_of(candidates_, [&](const auto& entry) { return scope.holds(entry.first); });
    if (holds_all && (innermost == nullptr || scope.points.size() < innermost->points.size())) innermost = &scope;
  }
  return innermost;
}

Term RecurrentSets::chosen(std::size_t source, Term term) { return choose_(rounds_.during(source, term)); }

Answer RecurrentSets::may_escape(std::size_t source, const Claims& claims) {
  Term stays = Terms::no;
  for (const auto& [target, claim] : claims) {
    if (const Term leads = rounds_.leads(source, target); leads != Terms::no)
      stays = terms_.bit_or(stays, terms_.bit_and(leads, rounds_.after(source, claim)));
  }
  const std::array query{claims.at(source), chosen(source, task_.relation.invariant),
                         terms_.bit_not(chosen(source, rounds_.uses_input())), terms_.bit_not(choose_(stays))};
  const Answer answer = solver_->solve(query, lasso_tuning.conflicts_per_query);
  if (answer == Answer::unknown) task_.throw_if_stopped();
  return answer;
}

std::optional<RecurrentSets::Claims> RecurrentSets::closure(const LoopScope& scope) {
  for (;;) {
    Claims claims;
    for (const auto& [point, candidate] : candidates_) claims[point] = candidate.claim();
    Answer answer = Answer::unsatisfiable;
    const auto source = std::ranges::find_if(claims, [&](const auto& entry) {
      answer = may_escape(entry.first, claims);
      return answer != Answer::unsatisfiable;
    });
    if (source == claims.end()) return claims;
    if (answer == Answer::unknown) return std::nullopt;
    ir::Substitution evaluate(terms_, terms_, [&](Term leaf) { return solver_->value(leaf); });
    const auto afterwards = [&](Term term) { return evaluate(choose_(rounds_.after(source->first, term))); };
    const Term target = afterwards(task_.relation.states.front().term);
    if (!scope.holds(terms_[target].value) || !candidate_at(terms_[target].value).admit(afterwards))
      return std::nullopt;
  }
}

void RecurrentSets::shorten(Claims& claims, std::size_t point) {
  std::vector<Term> conjuncts = ir::conjuncts(terms_, claims.at(point));
  for (std::size_t index = conjuncts.size(); index-- > 0;) {
    const Term dropped = std::exchange(conjuncts[index], Terms::yes);
    Claims shorter = claims;
    shorter[point] = Terms::yes;
    for (const Term conjunct : conjuncts) shorter[point] = terms_.bit_and(shorter[point], conjunct);
    if (may_escape(point, shorter) == Answer::unsatisfiable) {
      claims = std::move(shorter);
    } else {
      conjuncts[index] = dropped;
    }
  }
}

std::string RecurrentSets::in_words(Term claim) const {
  if (claim == Terms::yes) return "";
  const StateNames names{task_.store.plain(), rounds_};
  std::string words;
  for (const Term conjunct : ir::conjuncts(terms_, claim))
    words += (words.empty() ? "" : ", and ") + names.lasting(conjunct);
  return words;
}

void RecurrentSets::post(WatchedRun& run, const LoopScope& scope, Claims claims, ir::Step latest_start) {
  const auto head = std::ranges::find_if(claims, [&](const auto& entry) { return scope.is_head(entry.first); });
  if (head == claims.end()) return;
  const std::size_t point = head->first;
  try {
    shorten(claims, point);
  } catch (const solvers::Stopped&) {  // NOLINT(bugprone-empty-catch): the longer claim is as true.
  }
  const Witness witness = run.witness_so_far();
  ir::Step start = latest_start;
  run.start(witness);
  for (std::size_t tried = 0; tried < lasso_tuning.most_earlier_starts && run.stepper().steps() < start; ++tried) {
    if (!run.advance(lasso_tuning.edges_for_samples, is_cut_.data())) break;
    const std::optional<std::size_t> here = cut_point_of(run.stepper());
    if (here == point && run.has_taken_input() && values_in(run.stepper())(claims.at(point)) == Terms::yes)
      start = std::min(start, run.stepper().steps());
  }
  Lasso lasso{Lasso::Kind::stays, scope.check, 0, in_words(claims.at(point))};
  const bool is_recursion = task_.store.plain().checks[scope.check].cycle == ir::Cycle::recursion;
  if (lasso.because.empty()) lasso.because = is_recursion ? "each call makes another" : "no round leads out of it";
  if (!task_.store.try_lasso(Engine::induction, witness, start, lasso) && !task_.store.should_stop())
    throw InternalError("a run leaves a set of states that was proved to be closed");
}

void RecurrentSets::try_run(WatchedRun& run) {
  run.drop_unread_input();
  const ir::Step start = run.stepper().steps();
  const LoopScope* scope = take_samples(run) ? innermost_scope() : nullptr;
  if (scope == nullptr || !task_.store.is_open(scope->check)) return;
  const std::vector<std::uint8_t> repeat = run.witness_so_far().repeat;
  const ir::Word choice = repeat.empty() ? 0 : repeat.front();
  choose_.clear();
  for (const TransitionRelation::Draw& draw : task_.relation.draws) {
    if (draw.is_choice) choose_.set(draw.value, terms_.constant(choice, terms_.width(draw.value)));
  }
  for (const TransitionRelation::Call& call : task_.relation.calls) choose_.set(call.descends, Terms::yes);
  if (std::optional<Claims> claims = closure(*scope)) post(run, *scope, std::move(*claims), start);
}

}  // namespace brainscan::checkers

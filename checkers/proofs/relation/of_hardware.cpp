// A hardware model is a transition relation already.

#include <algorithm>

#include "checkers/proofs/relation/transition_relation.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using Kind = TransitionRelation::Draw::Kind;

void add_goals(TransitionRelation& relation, const ir::System& system) {
  ir::Terms& terms = relation.terms;
  for (ir::CheckId check = 0; check < system.checks.size(); ++check) relation.goals.push_back({check, ir::Terms::no});
  for (const ir::Site& site : system.locations[system.entry].sites) {
    if (site.is_assumption()) {
      relation.constraint = terms.bit_and(relation.constraint, terms.bit_not(site.failure));
    } else {
      relation.goals[site.check].failure = terms.bit_or(relation.goals[site.check].failure, site.failure);
    }
  }
}

/// A state that never leaves a given value is that value, also in the step case.
void fold_constant_states(TransitionRelation& relation) {
  ir::Substitution fold(relation.terms);
  const auto constants = std::erase_if(relation.states, [&](const TransitionRelation::State& state) {
    if (state.next != state.term || !state.initial || !ir::leaves(relation.terms, {&state.initial, 1}).empty())
      return false;
    fold.set(state.term, state.initial);
    return true;
  });
  if (constants > 0) relation.rewrite(std::ref(fold));
}

}  // namespace

TransitionRelation relation_of_hardware(const ir::System& system) {
  const ir::Edge& edge = system.locations[system.entry].edges.front();
  TransitionRelation relation{.terms = system.terms, .most_steps = edge.cost};
  add_goals(relation, system);

  const std::vector<Term> initial = initial_values(system, relation.terms);
  std::vector<Term> given_values;
  std::vector<Term> next;
  for (const ir::Variable& variable : system.variables) {
    if (variable.initial) given_values.push_back(variable.initial);
    next.push_back(variable.term);
  }
  for (const ir::Assignment& assignment : edge.assignments) next[assignment.variable] = assignment.value;
  for (const ir::VariableId result : edge.effect.results) next[result] = {};
  std::vector<bool> starts_another(next.size());
  for (const Term leaf : ir::leaves(system.terms, given_values)) starts_another[system.terms[leaf].value] = true;

  std::vector<TransitionRelation::Draw> for_next_round{{Kind::havoc}};
  for (ir::VariableId id = 0; id < next.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (!next[id] && !variable.initial && !starts_another[id]) {
      // It is free in every step, the first one too, so it is an input of the round that reads it.
      relation.draws.push_back({Kind::result_of_havoc, ir::Terms::yes, variable.term, id});
      continue;
    }
    if (!variable.initial) relation.draws.push_back({Kind::initial_value, ir::Terms::yes, variable.term, id});
    if (!next[id]) {
      next[id] = relation.fresh_like(variable.term);
      for_next_round.push_back({Kind::result_of_havoc, ir::Terms::yes, next[id], id});
    }
    relation.states.push_back(
        {variable.term, variable.initial ? initial[id] : Term{}, next[id], 0, {id}, variable.term});
  }
  std::ranges::copy(for_next_round, std::back_inserter(relation.draws));
  fold_constant_states(relation);
  return relation;
}

}  // namespace brainscan::checkers

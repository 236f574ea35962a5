// A hardware model is a machine already.

#include <algorithm>

#include "checkers/induction/machine.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers::induction {
namespace {

using ir::Term;
using Kind = Machine::Draw::Kind;

bool is_model(const ir::System& system) {
  const ir::Location& location = system.locations[system.entry];
  if (location.edges.size() != 1) return false;
  const ir::Edge& edge = location.edges.front();
  const auto is_plain = [&](const ir::Site& site) {
    return site.is_assumption() || (!system.checks[site.check].ends_run && !site.delay);
  };
  return edge.target == system.entry && edge.guard == ir::Terms::yes && edge.cost &&
         system.terms.word(edge.cost) == 1 && (!edge.effect || edge.effect.kind == ir::Effect::Kind::havoc) &&
         std::ranges::all_of(location.sites, is_plain) &&
         std::ranges::is_partitioned(location.sites, &ir::Site::is_assumption);
}

void add_goals(Machine& machine, const ir::System& system) {
  ir::Terms& terms = machine.terms;
  for (ir::CheckId check = 0; check < system.checks.size(); ++check) machine.goals.push_back({check, ir::Terms::no});
  for (const ir::Site& site : system.locations[system.entry].sites) {
    if (site.is_assumption()) {
      machine.constraint = terms.bit_and(machine.constraint, terms.bit_not(site.failure));
    } else {
      machine.goals[site.check].failure = terms.bit_or(machine.goals[site.check].failure, site.failure);
    }
  }
}

/// A state that never leaves a given value is that value, also in the step case.
void fold_constant_states(Machine& machine) {
  ir::Substitution fold(machine.terms);
  const auto constants = std::erase_if(machine.states, [&](const Machine::State& state) {
    if (state.next != state.term || !state.initial || !ir::leaves(machine.terms, {&state.initial, 1}).empty())
      return false;
    fold.set(state.term, state.initial);
    return true;
  });
  if (constants > 0) machine.rewrite(std::ref(fold));
}

}  // namespace

std::optional<Machine> machine_of_model(const ir::System& system) {
  if (!is_model(system)) return std::nullopt;
  const ir::Edge& edge = system.locations[system.entry].edges.front();
  Machine machine{.terms = system.terms, .most_steps = edge.cost};
  add_goals(machine, system);

  const std::vector<Term> initial = initial_values(system, machine.terms);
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

  std::vector<Machine::Draw> for_next_round{{Kind::havoc}};
  for (ir::VariableId id = 0; id < next.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (!next[id] && !variable.initial && !starts_another[id]) {
      // It is free in every step, the first one too, so it is an input of the round that reads it.
      machine.draws.push_back({Kind::result_of_havoc, ir::Terms::yes, variable.term, id});
      continue;
    }
    if (!variable.initial) machine.draws.push_back({Kind::initial_value, ir::Terms::yes, variable.term, id});
    if (!next[id]) {
      next[id] = machine.fresh_like(variable.term);
      for_next_round.push_back({Kind::result_of_havoc, ir::Terms::yes, next[id], id});
    }
    machine.states.push_back({variable.term, variable.initial ? initial[id] : Term{}, next[id]});
  }
  std::ranges::copy(for_next_round, std::back_inserter(machine.draws));
  fold_constant_states(machine);
  return machine;
}

}  // namespace brainscan::checkers::induction

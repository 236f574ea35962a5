#include "ir/passes/steering.hpp"

#include <algorithm>

#include "ir/walk.hpp"

namespace brainscan::ir {
namespace {

bool is_table(const System& system, const Edge& step, Term array) {
  const Node& node = system.terms[array];
  return node.op == Op::variable && system.variables[node.value].initial &&
         std::ranges::count(step.assignments, node.value, &Assignment::variable) == 0 &&
         std::ranges::count(step.effect.results, node.value) == 0;
}

/// The variable that an index is cut from, if it is no more than that.
Term indexing_variable(const Terms& terms, Term index) {
  while (terms[index].op == Op::slice || terms[index].op == Op::zext || terms.displaced(index).offset != 0) {
    if (terms.is_constant(index)) return {};
    index = terms[index].args[0];
  }
  return terms[index].op == Op::variable ? index : Term{};
}

}  // namespace

void mark_steering_variables(System& system) {
  const std::vector<Edge>& edges = system.locations[system.entry].edges;
  if (edges.size() != 1 || edges[0].target != system.entry) return;
  const Terms& terms = system.terms;
  for (Term lookup{1}; lookup.id < terms.size(); ++lookup.id) {
    const Node& node = terms[lookup];
    if (node.op != Op::read || !is_table(system, edges[0], node.args[0])) continue;
    const Term counter = indexing_variable(terms, node.args[1]);
    if (!counter || !terms.sort(counter).is_word()) continue;
    Variable& variable = system.variables[terms[counter].value];
    const auto next = std::ranges::find(edges[0].assignments, terms[counter].value, &Assignment::variable);
    if (variable.is_key || !variable.initial || next == edges[0].assignments.end()) continue;
    variable.is_key = std::ranges::count(cone(terms, {&next->value, 1}), lookup) > 0;
  }
}

}  // namespace brainscan::ir

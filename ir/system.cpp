#include "ir/system.hpp"

#include <algorithm>

namespace brainscan::ir {

VariableId System::add_variable(Variable variable) {
  const auto id = static_cast<VariableId>(variables.size());
  variable.term = terms.variable(id, variable.sort, variable.greatest);
  if (variable.procedure != no_id) procedures[variable.procedure].locals.push_back(id);
  variables.push_back(std::move(variable));
  return id;
}

LocationId System::add_location(Location location) {
  locations.push_back(std::move(location));
  return static_cast<LocationId>(locations.size() - 1);
}

CheckId System::add_check(Check check) {
  checks.push_back(std::move(check));
  return static_cast<CheckId>(checks.size() - 1);
}

void System::add_site(LocationId location, CheckId check, Term failure, Term delay) {
  if (failure != Terms::no) locations[location].sites.push_back({check, failure, delay});
}

void System::add_edge(LocationId from, Edge edge) {
  if (edge.guard != Terms::no) locations[from].edges.push_back(std::move(edge));
}

std::vector<Term> terms_of(const Edge& edge) {
  std::vector<Term> terms{edge.guard, edge.cost, edge.computed_target};
  std::erase(terms, Term{});
  for (const Assignment& assignment : edge.assignments) terms.push_back(assignment.value);
  terms.insert(terms.end(), edge.effect.operands.begin(), edge.effect.operands.end());
  return terms;
}

std::vector<Term> terms_of(const Location& location) {
  std::vector<Term> terms;
  for (const Site& site : location.sites) {
    terms.push_back(site.failure);
    if (site.delay) terms.push_back(site.delay);
  }
  for (const Edge& edge : location.edges) std::ranges::copy(terms_of(edge), std::back_inserter(terms));
  return terms;
}

bool has_free_values(const System& system) {
  const auto havocs = [](const Edge& edge) { return edge.effect.kind == Effect::Kind::havoc; };
  return std::ranges::any_of(system.variables, [](const Variable& variable) { return !variable.initial; }) ||
         std::ranges::any_of(system.locations,
                             [&](const Location& at) { return std::ranges::any_of(at.edges, havocs); });
}

}  // namespace brainscan::ir

#include "ir/passes/composer.hpp"

#include "ir/stores.hpp"

namespace brainscan::ir {

Composer::Composer(System& system)
    : system_(system), substitute_(system.terms, system.terms, [this](Term variable) {
        const auto found = std::ranges::find(crossed_, system_.terms[variable].value, &Assignment::variable);
        return found == crossed_.end() ? variable : found->value;
      }) {}

void Composer::cross(const std::vector<Assignment>& assignments, Term cost) {
  crossed_ = assignments;
  crossed_cost_ = cost;
  substitute_.clear();
}

Site Composer::operator()(const Site& site) {
  const Term failure = substitute_(site.failure);
  if (failure == Terms::no) return {site.check, failure};
  return {site.check, failure, system_.terms.add_steps(crossed_cost_, substitute_(site.delay))};
}

Edge Composer::operator()(Edge edge) {
  edge.guard = substitute_(edge.guard);
  if (edge.guard == Terms::no) return edge;
  edge.cost = system_.terms.add_steps(crossed_cost_, substitute_(edge.cost));
  edge.computed_target = substitute_(edge.computed_target);
  for (Term& operand : edge.effect.operands) operand = substitute_(operand);
  for (Assignment& assignment : edge.assignments)
    assignment.value = without_overwritten_stores(substitute_(assignment.value));
  const auto own = static_cast<std::ptrdiff_t>(edge.assignments.size());
  edge.assignments.reserve(edge.assignments.size() + crossed_.size());
  for (const Assignment& earlier : crossed_) {
    const auto end = edge.assignments.begin() + own;
    if (std::ranges::find(edge.assignments.begin(), end, earlier.variable, &Assignment::variable) == end) {
      edge.assignments.push_back(earlier);
    }
  }
  std::erase_if(edge.assignments,
                [&](const Assignment& assignment) { return assignment.value == system_.term(assignment.variable); });
  return edge;
}

Block Composer::sequence(const Block& first, const Block& second) {
  cross(first.assignments, first.cost);
  Edge both = (*this)(Edge{.assignments = second.assignments, .cost = second.cost});
  Block result{first.sites, std::move(both.assignments), both.cost};
  for (const Site& site : second.sites) add_site(result.sites, (*this)(site));
  return result;
}

void Composer::add_site(std::vector<Site>& sites, const Site& site) const {
  const Node& failure = system_.terms[site.failure];
  const auto rules_it_out = [&](const Site& earlier) {
    const bool is_implied =
        earlier.failure == site.failure ||
        (failure.op == Op::bit_and && (failure.args[0] == earlier.failure || failure.args[1] == earlier.failure));
    return is_implied && (earlier.is_assumption() || system_.checks[earlier.check].ends_run);
  };
  if (site.failure != Terms::no && std::ranges::none_of(sites, rules_it_out)) sites.push_back(site);
}

bool Composer::has_pending_load(Term term) {
  const Terms& terms = system_.terms;
  while (has_pending_load_.size() <= term.id) {
    const Node& node = terms[Term{static_cast<std::uint32_t>(has_pending_load_.size())}];
    has_pending_load_.push_back(
        (node.op == Op::read && terms[node.args[0]].op != Op::variable) ||
        std::ranges::any_of(node.operands(), [&](Term operand) { return has_pending_load_[operand.id]; }));
  }
  return has_pending_load_[term.id];
}

bool Composer::has_pending_load(const std::vector<Site>& sites, const std::vector<Assignment>& assignments) {
  return std::ranges::any_of(
             sites, [&](const Site& site) { return has_pending_load(site.failure) || has_pending_load(site.delay); }) ||
         std::ranges::any_of(assignments,
                             [&](const Assignment& assignment) { return has_pending_load(assignment.value); });
}

Term Composer::without_overwritten_stores(Term array) {
  Terms& terms = system_.terms;
  if (terms[array].op != Op::write || terms[terms[array].args[0]].op != Op::write) return array;
  StoreChain chain{terms, array};
  const std::size_t before = chain.stores.size();
  for (auto store = chain.stores.begin(); store != chain.stores.end();) {
    const bool is_overwritten =
        std::ranges::find(store + 1, chain.stores.end(), store->index, &Store::index) != chain.stores.end();
    store = is_overwritten ? chain.stores.erase(store) : store + 1;
  }
  return chain.stores.size() == before ? array : chain.to_term(terms);
}

}  // namespace brainscan::ir

#include "ir/passes/fusion.hpp"

#include <algorithm>

namespace brainscan::ir {
namespace {

// Each absorption looks through what the block already holds, so blocks are kept short.
constexpr std::size_t most_sites = 48;
constexpr std::size_t most_assignments = 48;
constexpr std::size_t most_stores = 24;
constexpr std::size_t attempts_between_polls = 4096;

bool is_full(const Terms& terms, const Edge& edge) {
  std::size_t stores = 0;
  for (const Assignment& assignment : edge.assignments) {
    for (Term array = assignment.value; terms[array].op == Op::write; array = terms[array].args[0]) ++stores;
  }
  return stores > most_stores || edge.assignments.size() > most_assignments;
}

bool assigns(const Edge& edge, VariableId variable) {
  return std::ranges::find(edge.assignments, variable, &Assignment::variable) != edge.assignments.end();
}

}  // namespace

Fusion::Fusion(System& system, const Flow& flow, std::function<void()> poll)
    : system_(system),
      poll_(std::move(poll)),
      composer_(system),
      order_(flow.in_order()),
      predecessors_(order_.size()),
      is_expected_(order_.size()),
      is_absorbed_(order_.size()) {
  ++predecessors_[system.entry];
  for (LocationId from = 0; from < order_.size(); ++from) {
    is_expected_[from] = flow.is_expected(from);
    for (const Edge& edge : system.locations[from].edges) {
      for (const LocationId to : {edge.target, edge.resume}) {
        if (to != no_id && flow.is_expected(from) == flow.is_expected(to)) ++predecessors_[to];
      }
    }
  }
}

void Fusion::fuse_all() {
  for (const LocationId location : order_) {
    if (!is_absorbed_[location]) fuse(location);
  }
}

void Fusion::fuse(LocationId location) {
  for (std::size_t index = 0; index < system_.locations[location].edges.size();) {
    if (++attempts_ % attempts_between_polls == 0) poll_();
    if (!may_absorb(location, system_.locations[location].edges[index]) || !absorb(location, index)) ++index;
  }
}

LocationId Fusion::add_successor(LocationId of, Location location) {
  order_.push_back(system_.add_location(std::move(location)));
  predecessors_.push_back(1);
  is_expected_.push_back(is_expected_[of]);
  is_absorbed_.push_back(false);
  return order_.back();
}

bool Fusion::may_absorb(LocationId from, const Edge& edge) const {
  const LocationId to = edge.target;
  if (to == no_id || to == from || edge.effect || edge.transfer != Transfer::jump) return false;
  if (!has_one_predecessor(to) || is_absorbed_[to] || is_expected_[from] != is_expected_[to]) return false;
  const Location& next = system_.locations[to];
  // Without an edge to carry them, the steps before the end of a run would not be counted.
  if (next.edges.empty() || next.procedure != system_.locations[from].procedure || is_full(system_.terms, edge))
    return false;
  if (edge.guard == Terms::yes) return system_.locations[from].sites.size() + next.sites.size() <= most_sites;
  // Behind a branch, sites and further branches would be evaluated on the other side too. A call stays apart because a
  // location is what identifies it in a call stack.
  return next.sites.empty() && next.edges.size() == 1 && next.edges[0].guard == Terms::yes &&
         next.edges[0].transfer != Transfer::call;
}

bool Fusion::absorb(LocationId from, std::size_t edge_index) {
  Location& location = system_.locations[from];
  const Term guard = location.edges[edge_index].guard;
  const LocationId to = location.edges[edge_index].target;
  const Location& next = system_.locations[to];
  composer_.cross(location.edges[edge_index].assignments, location.edges[edge_index].cost);

  std::vector<Site> sites;
  for (const Site& site : next.sites) sites.push_back(composer_(site));
  if (composer_.has_pending_load(sites, {})) return false;
  std::vector<Edge> edges;
  for (const Edge& edge : next.edges) {
    edges.push_back(composer_(edge));
    const bool is_unfit =
        assigns(edges.back(), edge.effect.memory) ||
        std::ranges::any_of(terms_of(edges.back()), [&](Term term) { return composer_.has_pending_load(term); });
    if (edges.back().guard != Terms::no && is_unfit) return false;
  }

  for (const Site& site : sites) composer_.add_site(location.sites, site);
  std::erase_if(edges, [](const Edge& edge) { return edge.guard == Terms::no; });
  if (guard == Terms::yes) {
    location.edges = std::move(edges);
  } else {
    location.edges[edge_index] = std::move(edges.front());
    location.edges[edge_index].guard = guard;
  }
  is_absorbed_[to] = true;
  return true;
}

}  // namespace brainscan::ir

#include "reports/models/btor2_machine.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/walk.hpp"

namespace brainscan::reports {
namespace {

using ir::LocationId;
using ir::Term;
using ir::Terms;
using ir::VariableId;

/// The runs that get somewhere within a transition, in terms of the state at its start.
struct Arrival {
  Term condition = Terms::no;
  std::map<VariableId, Term> changes;
  Term address;  ///< At the hub.
};

std::map<VariableId, Term> overlaid(std::map<VariableId, Term> changes, const std::map<VariableId, Term>& later) {
  for (const auto& [variable, value] : later) changes[variable] = value;
  return changes;
}

/// Executes each location once, symbolically, for all the runs that pass it within one transition.
class Composer {
 public:
  Composer(const ir::System& system, const Schedule& schedule)
      : system_(system),
        schedule_(schedule),
        machine_{.terms = system.terms, .variables = system.variables, .procedures = system.procedures},
        terms_(machine_.terms),
        arrivals_(schedule.order.size()),
        failures_(system.checks.size(), Terms::no) {
    const auto width = static_cast<ir::Width>(std::bit_width(schedule.starts.size()));
    location_ = machine_.add_variable({.name = "location", .sort = {width}});
    machine_.variables[location_].initial = number_of(system.entry);
    next_[location_] = terms_.constant(0, width);
  }

  ir::System compose() && {
    for (const Schedule::Stretch stretch : schedule_.stretches) start_within(stretch);
    for (const LocationId node : schedule_.order) {
      Arrival arrival = std::move(arrivals_[node]);
      if (arrival.condition == Terms::no) continue;
      if (node == schedule_.hub) {
        leave_hub(arrival);
      } else {
        execute(node, std::move(arrival));
      }
    }
    resolve_jumps();
    return std::move(*this).finish();
  }

 private:
  [[nodiscard]] Term number_of(LocationId start) {
    const auto found = std::ranges::lower_bound(schedule_.starts, start);
    // Any other location is one that no run reaches.
    const bool is_start = found != schedule_.starts.end() && *found == start;
    const auto number = static_cast<ir::Word>(found - schedule_.starts.begin()) + 1;
    return terms_.constant(is_start ? number : 0, machine_.variables[location_].sort.width);
  }

  [[nodiscard]] Term value_of(const std::map<VariableId, Term>& changes, VariableId variable) const {
    const auto found = changes.find(variable);
    return found != changes.end() ? found->second : machine_.term(variable);
  }

  void start_within(Schedule::Stretch stretch) {
    const LocationId first = schedule_.starts[stretch.first];
    const Term location = machine_.term(location_);
    if (stretch.length == 1) {
      arrivals_[first].condition = terms_.eq(location, number_of(first));
      return;
    }
    const Term is_within = terms_.ult(terms_.sub(location, number_of(first)), stretch.length);
    for (const auto& [variable, value] : system_.locations[first].edges[0].assignments) set(variable, value, is_within);
    set(location_, terms_.add(location, 1), is_within);
  }

  /// Takes no time for each earlier change, of which a chain of calls gathers one for each parameter.
  void execute(LocationId location, Arrival arrival) {
    ir::Substitution now(terms_, terms_, [&](Term leaf) {
      return value_of(arrival.changes, static_cast<VariableId>(terms_[leaf].value));
    });
    Term goes_on = arrival.condition;
    for (const ir::Site& site : system_.locations[location].sites) {
      const Term failure = now(site.failure);
      if (!site.is_assumption()) {
        failures_[site.check] = terms_.bit_or(failures_[site.check], terms_.bit_and(goes_on, failure));
        if (!system_.checks[site.check].ends_run) continue;
      }
      goes_on = terms_.bit_and(goes_on, terms_.bit_not(failure));
    }
    const std::vector<ir::Edge>& edges = system_.locations[location].edges;
    for (const ir::Edge& edge : edges) {
      const Term is_taken = terms_.bit_and(goes_on, now(edge.guard));
      const Term is_free = edge.cost ? terms_.eq(now(edge.cost), 0) : Terms::yes;
      Arrival next{terms_.bit_and(is_taken, terms_.bit_not(is_free)), {}, now(edge.computed_target)};
      for (const auto& [variable, value] : edge.assignments) next.changes[variable] = now(value);
      next.changes =
          overlaid(&edge == &edges.back() ? std::exchange(arrival.changes, {}) : arrival.changes, next.changes);
      apply(edge.effect, next.changes);
      end_transition(schedule_.target_of(edge), next);
      next.condition = terms_.bit_and(is_taken, is_free);
      move_freely(location, schedule_.target_of(edge), std::move(next));
    }
  }

  /// Each edge has inputs of its own, since a transition takes it at most once.
  Term new_input(const std::string& name, ir::Sort sort) {
    inputs_.push_back(machine_.add_variable({.name = name, .sort = sort}));
    return machine_.term(inputs_.back());
  }

  void apply(const ir::Effect& effect, std::map<VariableId, Term>& changes) {
    if (effect.kind == ir::Effect::Kind::havoc) {
      for (const VariableId result : effect.results) {
        changes[result] = new_input("any." + system_.variables[result].name, system_.variables[result].sort);
      }
    }
    if (effect.kind != ir::Effect::Kind::read_byte) return;
    const ir::Sort byte = system_.variables[effect.results[0]].sort;
    Term& result = changes[effect.results[0]] = new_input("byte_read", byte);
    if (effect.results.size() == 1) return;
    if (has_ended_ == ir::no_id) {
      has_ended_ = machine_.add_variable({.name = "input.has_ended", .sort = {1}, .initial = Terms::no});
    }
    const Term ends_here = new_input("input_ends", {1});
    const Term has_ended = changes[has_ended_] = terms_.bit_or(value_of(changes, has_ended_), ends_here);
    changes[effect.results[1]] = terms_.bit_not(has_ended);
    result = terms_.ite(has_ended, terms_.constant(0, byte.width), result);
  }

  void leave_hub(const Arrival& arrival) {
    Arrival next{.changes = arrival.changes};
    for (const auto& [address, location] : system_.addresses) {
      next.condition = terms_.bit_and(arrival.condition, terms_.eq(arrival.address, address));
      move_freely(schedule_.hub, location, next);
    }
  }

  void move_freely(LocationId from, LocationId to, Arrival more) {
    if (more.condition == Terms::no) return;
    if (schedule_.is_cut(from, to)) return end_transition(to, more);
    Arrival& all = arrivals_[to];
    if (all.condition == Terms::no) {
      all = std::move(more);
      return;
    }
    // The conditions exclude each other.
    for (const auto& [variable, value] : more.changes) all.changes.try_emplace(variable, machine_.term(variable));
    for (auto& [variable, value] : all.changes)
      value = terms_.ite(more.condition, value_of(more.changes, variable), value);
    if (more.address) all.address = terms_.ite(more.condition, more.address, all.address);
    all.condition = terms_.bit_or(all.condition, more.condition);
  }

  void set(VariableId variable, Term value, Term condition) {
    next_[variable] = terms_.ite(condition, value, value_of(next_, variable));
  }

  void end_transition(LocationId target, const Arrival& arrival) {
    if (arrival.condition == Terms::no) return;
    for (const auto& [variable, value] : arrival.changes) set(variable, value, arrival.condition);
    if (target != schedule_.hub) return set(location_, number_of(target), arrival.condition);
    jumps_.address = jumps_.address ? terms_.ite(arrival.condition, arrival.address, jumps_.address) : arrival.address;
    jumps_.condition = terms_.bit_or(jumps_.condition, arrival.condition);
  }

  /// All computed jumps that end a transition share one table of addresses.
  void resolve_jumps() {
    if (!jumps_.address) return;
    Term target = terms_.constant(0, machine_.variables[location_].sort.width);
    for (const auto& [address, location] : system_.addresses) {
      const Term is_there = terms_.eq(jumps_.address, address);
      target = terms_.ite(is_there, number_of(location), target);
    }
    next_[location_] = terms_.ite(jumps_.condition, target, next_[location_]);
  }

  ir::System finish() && {
    const LocationId only = machine_.add_location();
    for (ir::CheckId id = 0; id < system_.reported_checks(); ++id) {
      ir::Check check = system_.checks[id];
      check.ends_run = false;
      machine_.add_site(only, machine_.add_check(std::move(check)), failures_[id]);
    }
    ir::Edge edge{.cost = machine_.steps(1), .target = only, .effect = {ir::Effect::Kind::havoc, {}, inputs_}};
    for (const auto& [variable, value] : next_) edge.assignments.push_back({variable, value});
    machine_.add_edge(only, std::move(edge));
    machine_.origin = system_.origin;
    return std::move(machine_);
  }

  const ir::System& system_;
  const Schedule& schedule_;
  ir::System machine_;
  Terms& terms_;
  VariableId location_ = ir::no_id;
  VariableId has_ended_ = ir::no_id;
  std::vector<VariableId> inputs_;
  std::vector<Arrival> arrivals_;
  std::vector<Term> failures_;
  std::map<VariableId, Term> next_;
  Arrival jumps_;
};

}  // namespace

bool is_machine(const ir::System& system) {
  if (system.locations.size() != 1 || system.locations[0].edges.size() != 1) return false;
  const std::vector<ir::Site>& sites = system.locations[0].sites;
  const ir::Edge& edge = system.locations[0].edges[0];
  return std::ranges::is_partitioned(sites, &ir::Site::is_assumption) &&
         std::ranges::none_of(sites, [](const ir::Site& site) { return static_cast<bool>(site.delay); }) &&
         std::ranges::none_of(system.checks, &ir::Check::ends_run) && edge.guard == Terms::yes && edge.target == 0 &&
         system.terms.word(edge.cost) == ir::Word{1} && (!edge.effect || edge.effect.kind == ir::Effect::Kind::havoc);
}

ir::System to_machine(const ir::System& system, const Schedule& schedule) {
  return Composer(system, schedule).compose();
}

}  // namespace brainscan::reports

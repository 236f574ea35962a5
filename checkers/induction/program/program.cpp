// Makes a machine of a program. Each loop head that cannot be unrolled is a cut point, and each cut point a phase. What
// differs between the arrivals at a cut point becomes a state, and all else stays a constant. So return addresses and
// stack pointers are known, and most accesses to memory turn into uses of plain states.

#include <algorithm>
#include <bit>
#include <deque>

#include "checkers/induction/program/region.hpp"
#include "ir/constant_array.hpp"

namespace brainscan::checkers::induction {
namespace {

using ir::Term;
using ir::Terms;
using ir::Word;

constexpr std::size_t most_ranges = 16;

/// Part of a store.
struct Slot {
  std::size_t variable = 0;
  std::optional<Word> cell;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

struct Phase {
  Point point;
  /// Covers every arrival so far.
  Store store;
  std::map<Slot, Machine::State> states;
  Region region;
  bool is_stale = true;
};

Term membership(Terms& terms, Term value, const ValueSet& set) {
  const auto within = [&](Word least, Word greatest) {
    return terms.ule(terms.add(value, -least), terms.constant(greatest - least, terms.width(value)));
  };
  Term is_member =
      set.ranges.size() > most_ranges ? within(set.ranges.front().first, set.ranges.back().second) : Terms::no;
  for (std::size_t at = 0; at < set.ranges.size() && set.ranges.size() <= most_ranges; ++at) {
    is_member = terms.bit_or(is_member, within(set.ranges[at].first, set.ranges[at].second));
  }
  if (set.stride <= 1 || set.stride > ir::all_ones(terms.width(value))) return is_member;
  return terms.bit_and(is_member, terms.eq(terms.binary(ir::Op::urem, value, set.stride), set.remainder));
}

class Builder {
 public:
  Builder(const ir::Program& program, const std::vector<Invariant>& invariants,
          const std::function<bool()>& should_stop)
      : system_(&program.system), machine_{.terms = program.system.terms}, regions_(program, machine_, should_stop) {
    for (const Invariant& invariant : invariants) {
      for (const NamedSet& set : invariant.sets) {
        if (set.variable == ir::no_id || set.values.ranges.empty()) continue;
        if (system_->variables[set.variable].cursor == ir::no_id)
          sets_[{invariant.location, {set.variable, set.index}}] = &set.values;
      }
    }
    for (const Term value : initial_values(*system_, terms_)) start_.push_back(Content::of(terms_, value));
    start_.push_back({Terms::no});
  }

  Machine build() && {
    while (!find_phases()) {
    }
    assemble();
    return std::move(machine_);
  }

 private:
  /// Gives false if it has found that another cut point is needed.
  bool find_phases() {
    phases_ = {{{{}, system_->entry}, start_}};
    phase_at_.clear();
    for (std::size_t at = 0; at < phases_.size();) {
      Phase& phase = phases_[at++];
      if (!std::exchange(phase.is_stale, false)) continue;
      phase.region = regions_.build(phase.point, phase.store, cuts_);
      if (phase.region.endless_loop) {
        cuts_.insert(*phase.region.endless_loop);
        return false;
      }
      for (const auto& [point, arrival] : phase.region.exits) {
        const auto [entry, is_new] = phase_at_.try_emplace(point, phases_.size());
        if (is_new) phases_.push_back({point, arrival.store});
        cover(phases_[entry->second], arrival.store);
        at = std::min(at, entry->second);
      }
    }
    return true;
  }

  [[nodiscard]] bool is_constant(Term term) const {
    return terms_.sort(term).is_array() ? ir::constant_array(terms_, term).has_value() : terms_.is_constant(term);
  }

  /// Makes a state of each part of the phase's store that is not the same constant in `arriving`.
  void cover(Phase& phase, const Store& arriving) {
    const auto widen = [&](const Slot& slot, Term& held, Term value) {
      if (phase.states.contains(slot) || (held == value && is_constant(value))) return;
      held = (phase.states[slot] = new_state(phase.point.location, slot, terms_.sort(value))).meaning;
      phase.is_stale = true;
    };
    for (std::size_t variable = 0; variable < arriving.size(); ++variable) {
      Content& held = phase.store[variable];
      const Content& content = arriving[variable];
      for (const auto& [at, element] : content.cells) held.cells.try_emplace(at, held.cell(terms_, at));
      for (auto& [at, element] : held.cells) widen({variable, at}, element, content.cell(terms_, at));
      widen({variable, std::nullopt}, held.whole, content.whole);
    }
  }

  Machine::State new_state(ir::LocationId location, const Slot& slot, ir::Sort sort) {
    const bool is_variable = !slot.cell && slot.variable < system_->variables.size();
    const Word promised = is_variable ? system_->variables[slot.variable].greatest : ~Word{0};
    const auto found = sets_.find({location, slot});
    if (found == sets_.end() || !sort.is_word()) {
      const Term term = machine_.fresh(sort, promised);
      return {.term = term, .meaning = term};
    }
    // The state counts from the least value, so that the bounds of an address made from it rule out most cells.
    const ValueSet& set = *found->second;
    const Word least = set.ranges.front().first;
    const Term term = machine_.fresh(sort, std::min(promised, set.ranges.back().second - least));
    const Term meaning = terms_.add(term, least);
    return {.term = term, .meaning = meaning, .known = membership(terms_, meaning, set)};
  }

  void assemble() {
    machine_.phases = phases_.size();
    const auto width = static_cast<ir::Width>(std::bit_width(phases_.size()));
    const Term counter = machine_.fresh({width});
    machine_.states.push_back({counter, terms_.constant(0, width), terms_.constant(phases_.size(), width)});
    for (ir::CheckId check = 0; check < system_->checks.size(); ++check) machine_.goals.push_back({check, Terms::no});
    machine_.goals.push_back({ir::no_id, Terms::no});
    machine_.most_steps = terms_.constant(0, ir::word_width);
    for (ir::VariableId id = 0; id < system_->variables.size(); ++id) {
      const ir::Variable& variable = system_->variables[id];
      if (!variable.initial)
        machine_.draws.push_back({Machine::Draw::Kind::initial_value, Terms::yes, variable.term, id});
    }
    for (std::size_t at = 0; at < phases_.size(); ++at) add_region(phases_[at].region, terms_.eq(counter, at));
    for (std::size_t at = 0; at < phases_.size(); ++at) {
      for (auto [slot, state] : phases_[at].states) {
        state.initial = machine_.zero(terms_.sort(state.term));
        state.phase = at;
        machine_.states.push_back(state);
      }
    }
    // Only for the states that matter: the passes may leave any value in a dead variable.
    for (const Machine::State& state : machine_.states_behind(machine_.roots())) {
      const Term holds = terms_.bit_or(terms_.ne(counter, state.phase), state.known);
      machine_.invariant = terms_.bit_and(machine_.invariant, holds);
    }
  }

  void add_region(const Region& region, Term is_here) {
    machine_.most_steps = terms_.ite(is_here, region.most_steps, machine_.most_steps);
    for (const auto& [check, failure] : region.failures) {
      Machine::Goal& goal = check == ir::no_id ? machine_.goals.back() : machine_.goals[check];
      goal.failure = terms_.bit_or(goal.failure, terms_.bit_and(is_here, failure));
    }
    for (Machine::Draw draw : region.draws) {
      draw.happens = terms_.bit_and(is_here, draw.happens);
      machine_.draws.push_back(draw);
    }
    Term& next_phase = machine_.states.front().next;
    for (const auto& [point, arrival] : region.exits) {
      const std::size_t target = phase_at_.at(point);
      const Term arrives = terms_.bit_and(is_here, arrival.guard);
      next_phase = terms_.ite(arrives, terms_.constant(target, terms_.width(next_phase)), next_phase);
      for (auto& [slot, state] : phases_[target].states) {
        const Content& content = arrival.store[slot.variable];
        Term value = slot.cell ? content.cell(terms_, *slot.cell) : content.whole;
        if (state.meaning != state.term) value = terms_.add(value, -terms_.displaced(state.meaning).offset);
        // Outside its phase a state may hold anything, so it does not matter whether the run arrives.
        state.next = state.next ? terms_.ite(is_here, value, state.next) : value;
      }
    }
  }

  const ir::System* system_;
  Machine machine_;
  Terms& terms_ = machine_.terms;
  RegionBuilder regions_;
  std::map<std::pair<ir::LocationId, Slot>, const ValueSet*> sets_;
  Store start_;
  std::set<Point> cuts_;
  std::deque<Phase> phases_;
  std::map<Point, std::size_t> phase_at_;
};

}  // namespace

Machine machine_of_program(const ir::Program& program, const std::vector<Invariant>& invariants,
                           const std::function<bool()>& should_stop) {
  return Builder(program, invariants, should_stop).build();
}

}  // namespace brainscan::checkers::induction

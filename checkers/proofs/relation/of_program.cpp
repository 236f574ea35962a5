#include "checkers/proofs/relation/of_program.hpp"

#include <algorithm>
#include <bit>

#include "checkers/proofs/relation/tuning.hpp"
#include "ir/constant_array.hpp"
#include "ir/loops.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using ir::Terms;
using ir::Word;

Term membership(Terms& terms, Term value, const ValueSet& set) {
  const std::vector hull{std::pair{set.ranges.front().first, set.ranges.back().second}};
  Term is_member = Terms::no;
  for (const auto& [least, greatest] : set.ranges.size() > relation_tuning.most_ranges ? hull : set.ranges) {
    const Term offset = terms.add(value, -least);
    is_member = terms.bit_or(is_member, terms.ule(offset, terms.constant(greatest - least, terms.width(value))));
  }
  if (set.stride <= 1 || set.stride > ir::all_ones(terms.width(value))) return is_member;
  return terms.bit_and(is_member, terms.eq(terms.binary(ir::Op::urem, value, set.stride), set.remainder));
}

bool is_constant(const Terms& terms, Term term) {
  return terms.sort(term).is_array() ? ir::constant_array(terms, term).has_value() : terms.is_constant(term);
}

}  // namespace

ClaimedSets claimed_sets(const ir::System& system, const std::vector<Invariant>& invariants) {
  ClaimedSets claims;
  for (const Invariant& invariant : invariants) {
    for (const NamedSet& set : invariant.sets) {
      if (set.variable == ir::no_id || set.values.ranges.empty()) continue;
      const ir::Variable& variable = system.variables[set.variable];
      const bool is_word = variable.sort.width <= ir::word_width && variable.sort.is_array() == set.index.has_value();
      if (is_word && variable.cursor == ir::no_id) claims[{invariant.location, {set.variable, set.index}}] = set.values;
    }
  }
  return claims;
}

ProgramRelation::ProgramRelation(const ir::Program& program, ClaimedSets claims, solvers::Choice solver,
                                 std::function<bool()> should_stop)
    : program_(&program),
      has_loop_checks_(ir::has_loop_checks(program.system)),
      claims_(std::move(claims)),
      solver_(std::move(solver)),
      should_stop_(std::move(should_stop)) {
  start_again();
}

void ProgramRelation::start_again() {
  relation_ = {.terms = program_->system.terms};
  regions_.emplace(*program_, relation_, should_stop_);
  start_.clear();
  for (const Term value : initial_values(program_->system, terms_)) start_.push_back(Content::of(terms_, value));
  start_.push_back({Terms::no});
  if (regions_->has_recursion()) start_.resize(start_.size() + program_->system.variables.size());
  cut_points_ = {{{{}, program_->system.entry}, start_}};
  index_of_.clear();
}

std::optional<TransitionRelation> ProgramRelation::step() {
  if (const auto stale = std::ranges::find(cut_points_, true, &CutPoint::is_stale); stale != cut_points_.end()) {
    build_region(*stale);
  } else if (const auto next = std::ranges::find(cut_points_, false, &CutPoint::is_checked);
             next != cut_points_.end()) {
    check_claims_after(*next);
  } else if (!doubted_.empty()) {
    // The regions were simplified under those claims, and other claims may rest on them.
    for (const auto& claim : std::exchange(doubted_, {})) refuted_claims_ += claims_.erase(claim);
    start_again();
  } else {
    assemble();
    return std::move(relation_);
  }
  return std::nullopt;
}

void ProgramRelation::build_region(CutPoint& cut_point) {
  cut_point.region = regions_->build(cut_point.point, cut_point.values, cuts_);
  cut_point.is_stale = false;
  if (cut_point.region.endless_loop) {
    cuts_.insert(*cut_point.region.endless_loop);
    if (has_loop_checks_) cut_loops_around(*cut_point.region.endless_loop);
    cut_points_ = {{{{}, program_->system.entry}, start_}};
    index_of_.clear();
    return;
  }
  for (const auto& [point, arrival] : cut_point.region.exits) {
    if (!point.is_return) cover(cut_point_at(point, arrival.values), arrival.values);
  }
  // A return has a state for each argument and result, even for a constant, since only states are in its summary.
  for (const Region::Call& call : cut_point.region.calls) {
    CutPoint& exit = cut_point_at({.location = call.entry, .within = call.entry, .is_return = true}, start_);
    for (const auto& [slot, value] : call.values) {
      if (!exit.states.contains(slot)) add_state(exit, slot, exit.values[regions_->index_of(slot)].whole = value);
    }
  }
}

/// Then no round leaves a loop and enters it again, so that each loop can have a ranking function of its own.
void ProgramRelation::cut_loops_around(Point point) {
  for (;; point.calls.pop_back()) {
    while ((point.location = program_->flow.enclosing_loop(point.location)) != ir::no_id) cuts_.insert(point);
    if (point.calls.empty()) return;
    point.location = point.calls.back();
    if (program_->flow.is_loop_head(point.location))
      cuts_.insert({{point.calls.begin(), point.calls.end() - 1}, point.location, point.within});
  }
}

ProgramRelation::CutPoint& ProgramRelation::cut_point_at(const Point& point, const Valuation& values) {
  const auto [entry, is_new] = index_of_.try_emplace(point, cut_points_.size());
  if (is_new) cut_points_.push_back({point, values});
  return cut_points_[entry->second];
}

void ProgramRelation::add_state(CutPoint& cut_point, const Slot& slot, Term& held) {
  held = (cut_point.states[slot] = new_state(cut_point.point, slot, terms_.sort(held))).meaning;
  cut_point.is_stale = true;
}

/// Makes a state of each slot that is not the same constant in `arriving`.
void ProgramRelation::cover(CutPoint& cut_point, const Valuation& arriving) {
  const auto widen = [&](const Slot& slot, Term& held, Term value) {
    if (!cut_point.states.contains(slot) && (held != value || !is_constant(terms_, value)))
      add_state(cut_point, slot, held);
  };
  const std::size_t variables = program_->system.variables.size();
  for (std::size_t variable = 0; variable <= variables; ++variable) {
    Content& held = cut_point.values[variable];
    const Content& content = arriving[variable];
    for (const auto& [at, element] : content.cells) held.cells.try_emplace(at, held.cell(terms_, at));
    for (auto& [at, element] : held.cells) widen({variable, at}, element, content.cell(terms_, at));
    widen({variable, std::nullopt}, held.whole, content.whole);
  }
  // A value at the entry needs no state of its own while its variable still has it.
  for (std::size_t variable = 0; variable < variables && regions_->has_recursion(); ++variable) {
    const Slot slot{variable, {}, true};
    const std::size_t index = regions_->index_of(slot);
    if (!arriving[index].whole || cut_point.states.contains(slot)) continue;
    cut_point.values[index] = cut_point.values[variable];
    if (arriving[index].whole != arriving[variable].whole) add_state(cut_point, slot, cut_point.values[index].whole);
  }
}

const ValueSet* ProgramRelation::claim_for(const Point& point, const Slot& slot) const {
  const auto claim = claims_.find({point.location, slot});
  return claim == claims_.end() || point.is_return ? nullptr : &claim->second;
}

TransitionRelation::State ProgramRelation::new_state(const Point& point, const Slot& slot, ir::Sort sort) {
  const std::vector<ir::Variable>& variables = program_->system.variables;
  const Word promised = !slot.cell && slot.variable < variables.size() ? variables[slot.variable].greatest : ~Word{0};
  const ValueSet* claim = claim_for(point, slot);
  if (claim == nullptr) {
    const Term term = relation_.fresh(sort, promised);
    return {.term = term, .slot = slot, .meaning = term};
  }
  // The state counts from the least value, so that the bounds of an address made from it rule out most cells.
  // A bit does not: its sum is a negation, in which the encoding over integers would not find the state.
  const Word least = sort.width == 1 ? 0 : claim->ranges.front().first;
  const Term term = relation_.fresh(sort, std::min(promised, claim->ranges.back().second - least));
  return {.term = term, .slot = slot, .meaning = terms_.add(term, least), .offset = least};
}

Term ProgramRelation::claim_about(const CutPoint& cut_point, const Slot& slot, Term value) {
  const ValueSet* claim = claim_for(cut_point.point, slot);
  return claim == nullptr ? Terms::yes : membership(terms_, value, *claim);
}

Term ProgramRelation::value_in(const Valuation& values, const Slot& slot) {
  const Content& content = values[regions_->index_of(slot)];
  return slot.cell ? content.cell(terms_, *slot.cell) : content.whole;
}

void ProgramRelation::check_claims_after(CutPoint& source) {
  const auto solver = solvers::make_solver(solver_, terms_, should_stop_);
  for (const auto& [slot, state] : source.states) solver->add(claim_about(source, slot, state.meaning));
  for (const auto& [point, arrival] : source.region.exits) {
    const CutPoint& target = cut_points_[index_of_.at(point)];
    for (const auto& [slot, state] : target.states) {
      const Term is_broken = terms_.bit_not(claim_about(target, slot, value_in(arrival.values, slot)));
      if (is_broken == Terms::no || doubted_.contains({point.location, slot})) continue;
      const auto answer = solver->solve(std::array{arrival.guard, is_broken}, relation_tuning.conflicts_for_a_claim);
      if (answer == solvers::Answer::unknown && should_stop_()) throw solvers::Stopped{};
      if (answer != solvers::Answer::unsatisfiable) doubted_.emplace(point.location, slot);
    }
  }
  source.is_checked = true;
}

void ProgramRelation::assemble() {
  const ir::System& system = program_->system;
  const auto width = static_cast<ir::Width>(std::bit_width(cut_points_.size()));
  const Term counter = relation_.fresh({width});
  relation_.states.push_back({counter, terms_.constant(0, width), terms_.constant(cut_points_.size(), width)});
  for (ir::CheckId check = 0; check < system.checks.size(); ++check) relation_.goals.push_back({check, Terms::no});
  relation_.goals.push_back({ir::no_id, Terms::no});
  relation_.most_steps = terms_.constant(0, ir::word_width);
  for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
    if (!system.variables[id].initial)
      relation_.draws.push_back({TransitionRelation::Draw::Kind::initial_value, Terms::yes, system.term(id), id});
  }
  for (std::size_t at = 0; at < cut_points_.size(); ++at) {
    add_region(cut_points_[at].region, terms_.eq(counter, at));
    add_calls(at, terms_.eq(counter, at));
  }
  for (std::size_t at = 0; at < cut_points_.size(); ++at) {
    relation_.cut_points.push_back(cut_points_[at].point);
    relation_.values.push_back(std::move(cut_points_[at].values));
    for (auto [slot, state] : cut_points_[at].states) {
      state.initial = relation_.zero(terms_.sort(state.term));
      if (!state.next) state.next = state.term;  // A procedure may never return.
      state.cut_point = at;
      relation_.states.push_back(state);
    }
  }
  // A claim about a state that no goal depends on would only draw that state in.
  std::vector<Term> roots = relation_.roots();
  if (has_loop_checks_) roots.push_back(counter);
  for (const TransitionRelation::State& state : relation_.states_behind(roots)) {
    if (state.term == counter) continue;
    const Term claim = claim_about(cut_points_[state.cut_point], state.slot, state.meaning);
    relation_.invariant =
        terms_.bit_and(relation_.invariant, terms_.bit_or(terms_.ne(counter, state.cut_point), claim));
  }
}

void ProgramRelation::add_calls(std::size_t source, Term is_here) {
  for (const auto& [entry, descends, happens, values] : cut_points_[source].region.calls) {
    const std::size_t exit = index_of_.at({.location = entry, .within = entry, .is_return = true});
    TransitionRelation::Call call{source, exit, descends, terms_.bit_and(is_here, happens)};
    for (const auto& [slot, value] : values)
      (slot.is_at_entry ? call.arguments : call.results).emplace_back(cut_points_[exit].states.at(slot).term, value);
    relation_.calls.push_back(std::move(call));
  }
}

void ProgramRelation::add_region(const Region& region, Term is_here) {
  relation_.most_steps = terms_.ite(is_here, region.most_steps, relation_.most_steps);
  for (const auto& [check, failure] : region.failures) {
    TransitionRelation::Goal& goal = check == ir::no_id ? relation_.goals.back() : relation_.goals[check];
    goal.failure = terms_.bit_or(goal.failure, terms_.bit_and(is_here, failure));
  }
  for (TransitionRelation::Draw draw : region.draws) {
    draw.happens = terms_.bit_and(is_here, draw.happens);
    relation_.draws.push_back(draw);
  }
  Term& next_cut_point = relation_.states.front().next;
  for (const auto& [point, arrival] : region.exits) {
    const std::size_t target = index_of_.at(point);
    const Term arrives = terms_.bit_and(is_here, arrival.guard);
    next_cut_point = terms_.ite(arrives, terms_.constant(target, terms_.width(next_cut_point)), next_cut_point);
    for (auto& [slot, state] : cut_points_[target].states) {
      Term value = value_in(arrival.values, slot);
      if (state.offset != 0) value = terms_.add(value, -state.offset);
      // Away from its cut point a state may hold anything, so it does not matter whether the run arrives.
      state.next = state.next ? terms_.ite(is_here, value, state.next) : value;
    }
  }
}

}  // namespace brainscan::checkers

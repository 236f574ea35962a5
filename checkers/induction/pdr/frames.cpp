#include "checkers/induction/pdr/frames.hpp"

#include <algorithm>

namespace brainscan::checkers::induction {
namespace {

using solvers::Answer;
using solvers::Sat;

/// A solver assigns every gate that any query has needed, so it pays to start afresh now and then.
constexpr std::size_t queries_per_solver = 1000;

bool is_part_of(const Cube& part, const Cube& whole) {
  return part.size() <= whole.size() && std::ranges::includes(whole, part);
}

}  // namespace

Bus negated(Bus wires) {
  for (Wire& wire : wires) wire = ~wire;
  return wires;
}

Frames::Frames(Netlist& netlist, std::function<bool()> should_stop)
    : netlist_(&netlist), should_stop_(std::move(should_stop)), levels_(1) {}

bool Frames::excludes(std::size_t level, const Cube& cube) const {
  return std::ranges::any_of(std::span{levels_}.subspan(level), [&](const Level& higher) {
    return std::ranges::any_of(higher.lemmas, [&](const Cube& lemma) { return is_part_of(lemma, cube); });
  });
}

void Frames::add_lemma(std::size_t level, const Cube& cube, std::size_t first_new) {
  const Bus clause = negated(cube);
  for (std::size_t at = 1; at <= level; ++at) {
    std::erase_if(levels_[at].lemmas, [&](const Cube& lemma) { return is_part_of(cube, lemma); });
    if (at >= first_new && levels_[at].sat) levels_[at].sat->require_any(clause);
  }
  levels_[level].lemmas.push_back(cube);
}

Sat& Frames::sat_at(std::size_t level) {
  std::unique_ptr<Sat>& sat = levels_[level].sat;
  if (levels_[level].queries++ % queries_per_solver != 0) return *sat;
  sat = std::make_unique<Sat>(netlist_->circuit, should_stop_, Sat::Workload::many_easy_queries);
  sat->require(netlist_->constraint);
  if (level == 0) {
    for (const Wire latch : netlist_->initial) sat->require(latch);
    return *sat;
  }
  for (const Level& higher : std::span{levels_}.subspan(level)) {
    for (const Cube& lemma : higher.lemmas) sat->require_any(negated(lemma));
  }
  return *sat;
}

bool Frames::ask(std::size_t level, const Bus& assumptions, const Bus& alternatives) {
  ++queries_;
  last_asked_ = level;
  const Answer answer = should_stop_() ? Answer::unknown : sat_at(level).solve(assumptions, {}, alternatives);
  if (answer == Answer::unknown) throw solvers::Stopped{};
  return answer == Answer::satisfiable;
}

bool Frames::can_hold(std::size_t level, Wire wire) { return ask(level, {wire}, {}); }

bool Frames::can_enter(std::size_t level, const Bus& cube) {
  Bus afterwards;
  for (const Wire latch : cube) afterwards.push_back(netlist_->next(latch));
  return ask(level, afterwards, negated(cube));
}

void Frames::simulate_answer() {
  netlist_->simulate([&sat = *levels_[last_asked_].sat](Wire wire) { return sat.value(wire); });
}

Cube Frames::needed_part(const Bus& cube) const {
  Cube part;
  std::ranges::copy_if(cube, std::back_inserter(part),
                       [&](Wire latch) { return levels_[last_asked_].sat->was_needed(netlist_->next(latch)); });
  if (!netlist_->excludes_initial_states(part)) {
    part.push_back(*std::ranges::find_if(cube, [&](Wire latch) { return netlist_->is_false_initially(latch); }));
  }
  std::ranges::sort(part);
  return part;
}

}  // namespace brainscan::checkers::induction

#include "checkers/engines/pdr/frames.hpp"

#include <algorithm>

#include "checkers/engines/pdr/tuning.hpp"

namespace brainscan::checkers {
namespace {

using solvers::Answer;
using solvers::Sat;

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
    if (at >= first_new && levels_[at].sat) levels_[at].pending.push_back(clause);
  }
  levels_[level].lemmas.push_back(cube);
}

Sat& Frames::sat_at(std::size_t level) {
  Level& own = levels_[level];
  if (own.sat && ++own.queries % pdr_tuning.queries_per_solver != 0) {
    for (; !own.pending.empty(); own.pending.pop_back()) own.sat->require_any(own.pending.back());
    return *own.sat;
  }
  // Encoding may be stopped, and the level must not be left with a solver that lacks clauses.
  own.sat.reset();
  own.pending.clear();
  auto sat = std::make_unique<Sat>(netlist_->circuit, should_stop_, Sat::Workload::many_easy_queries);
  sat->require(netlist_->constraint);
  if (level == 0) {
    for (const Wire latch : netlist_->initial) sat->require(latch);
  } else {
    for (const Cube& lemma : lemmas_from(level)) sat->require_any(negated(lemma));
  }
  return *(own.sat = std::move(sat));
}

std::vector<Cube> Frames::lemmas_from(std::size_t level) const {
  std::vector<Cube> all;
  for (; level <= top(); ++level) std::ranges::copy(lemmas(level), std::back_inserter(all));
  return all;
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

}  // namespace brainscan::checkers

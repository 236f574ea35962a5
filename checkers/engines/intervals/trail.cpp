#include "checkers/engines/intervals/trail.hpp"

#include <algorithm>

#include "domains/intervals/valuation.hpp"

namespace brainscan::checkers::intervals {

void Trail::append(Place& place, Event event) {
  event.before = place;
  events_.push_back(std::move(event));
  place = static_cast<Place>(events_.size());
}

void Trail::note_location(Place& place, ir::LocationId location) { append(place, {Kind::location, location}); }

void Trail::note_input(Place& place, ir::Term byte) { append(place, {.kind = Kind::input, .term = byte}); }

void Trail::note_havoc(Place& place) { append(place, {Kind::havoc}); }

void Trail::note_free_value(Place& place, ir::VariableId variable, ir::Term leaf) {
  append(place, {Kind::free_value, variable, leaf});
}

void Trail::note_fact(Place& place, const domains::Facts::value_type& fact) {
  append(place, {.kind = Kind::fact, .term = fact.first, .set = fact.second});
}

void Trail::note_origin(Place& place, ir::Term joined, ir::Term origin) {
  append(place, {Kind::origin, origin.id, joined});
}

std::vector<ir::LocationId> Trail::locations(Place place, std::size_t most) const {
  std::vector<ir::LocationId> locations;
  for (; place != start && locations.size() < most; place = at(place).before) {
    if (at(place).kind == Kind::location) locations.push_back(at(place).id);
  }
  std::ranges::reverse(locations);
  return locations;
}

domains::Facts Trail::recall(domains::Arena& arena, Place place, const domains::Facts& facts) const {
  // Of the facts about one term, the latest comes first and stays.
  std::map<ir::Term, domains::Facts::mapped_type> all(facts.begin(), facts.end());
  for (; place != start; place = at(place).before) {
    const Event& event = at(place);
    if (event.kind == Kind::fact) all.try_emplace(event.term, event.set);
    if (event.kind != Kind::origin) continue;
    ++arena.work;
    const auto hint = all.find(event.term);
    if (hint == all.end()) continue;
    const ir::Term origin{event.id};
    domains::IntervalSet words = meet(*hint->second, domains::Valuation(arena).set_of(origin));
    if (!words.is_empty()) all.try_emplace(origin, std::make_shared<const domains::IntervalSet>(std::move(words)));
  }
  arena.work += 2 * all.size();
  return {boost::container::ordered_unique_range, all.begin(), all.end()};
}

Witness Trail::witness(domains::Arena& arena, Place place, const domains::Facts& facts, bool greatest) const {
  std::vector<const Event*> history;
  for (; place != start; place = at(place).before) history.push_back(&at(place));
  arena.work += history.size() / 4;
  const auto word_of = [&](ir::Term leaf) {
    const auto fact = facts.find(leaf);
    const domains::IntervalSet& set = fact != facts.end() ? *fact->second : arena.declared_set(leaf);
    return greatest ? set.greatest() : set.least();
  };
  Witness witness;
  ir::Step frame = 0;
  std::ranges::reverse(history);
  for (const Event* event : history) {
    if (event->kind == Kind::input) witness.input.push_back(static_cast<std::uint8_t>(word_of(event->term)));
    if (event->kind == Kind::havoc) ++frame;
    if (event->kind == Kind::free_value) {
      witness.free_values.push_back(
          {frame, event->id, ir::to_bits(word_of(event->term), arena.terms.width(event->term))});
    }
  }
  return witness;
}

}  // namespace brainscan::checkers::intervals

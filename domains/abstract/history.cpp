#include "domains/abstract/history.hpp"

#include <algorithm>

#include "domains/abstract/valuation.hpp"

namespace brainscan::domains {

void History::append(Place& place, Event event) {
  event.before = place;
  events_.push_back(event);
  place = static_cast<Place>(events_.size());
}

void History::note_location(Place& place, ir::LocationId location) { append(place, {Kind::location, location}); }

void History::note_input(Place& place, ir::Term byte) { append(place, {.kind = Kind::input, .term = byte}); }

void History::note_havoc(Place& place) { append(place, {Kind::havoc}); }

void History::note_free_value(Place& place, ir::VariableId variable, ir::Term leaf) {
  append(place, {Kind::free_value, variable, leaf});
}

void History::note_fact(Place& place, const Facts::value_type& fact) {
  append(place, {Kind::fact, static_cast<std::uint32_t>(sets_.size()), fact.first});
  sets_.push_back(fact.second);
}

void History::note_origin(Place& place, ir::Term joined, ir::Term origin) {
  append(place, {Kind::origin, origin.id, joined});
}

std::vector<ir::LocationId> History::locations(Place place, std::size_t most) const {
  std::vector<ir::LocationId> locations;
  for (; place != start && locations.size() < most; place = at(place).before) {
    if (at(place).kind == Kind::location) locations.push_back(at(place).id);
  }
  std::ranges::reverse(locations);
  return locations;
}

Facts History::recall(Arena& arena, Place place, const Facts& facts) const {
  // Of the facts about one term, the latest comes first and stays.
  std::map<ir::Term, Facts::mapped_type> all(facts.begin(), facts.end());
  for (; place != start; place = at(place).before) {
    const Event& event = at(place);
    if (event.kind == Kind::fact) all.try_emplace(event.term, sets_[event.id]);
    if (event.kind != Kind::origin) continue;
    ++arena.work;
    const auto hint = all.find(event.term);
    if (hint == all.end()) continue;
    const ir::Term origin{event.id};
    IntervalSet words = meet(hint->second, Valuation(arena).set_of(origin));
    if (!words.is_empty()) all.try_emplace(origin, std::move(words));
  }
  arena.work += 2 * all.size();
  return {boost::container::ordered_unique_range, all.begin(), all.end()};
}

std::vector<History::Event> History::events(Place place) const {
  std::vector<Event> events;
  for (; place != start; place = at(place).before) events.push_back(at(place));
  std::ranges::reverse(events);
  return events;
}

}  // namespace brainscan::domains

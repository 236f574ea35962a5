#pragma once

#include <deque>

#include "domains/abstract/arena.hpp"
#include "domains/abstract/facts.hpp"
#include "ir/system.hpp"

namespace brainscan::domains {

/// How each state of a search came about, as one tree. No proof rests on it: it serves traces and candidate inputs.
class History {
 public:
  using Place = std::uint32_t;
  static constexpr Place start = 0;

  enum class Kind : std::uint8_t { location, input, havoc, free_value, fact, origin };
  struct Event {
    Kind kind = Kind::location;
    std::uint32_t id = ir::no_id;  ///< Of the location, the variable, the fact's set or the origin.
    ir::Term term;
    Place before = start;
  };

  /// Each of these extends the history that ends at `place`.
  void note_location(Place& place, ir::LocationId location);
  void note_input(Place& place, ir::Term byte);
  void note_havoc(Place& place);
  void note_free_value(Place& place, ir::VariableId variable, ir::Term leaf);
  /// For a fact that its state is about to forget.
  void note_fact(Place& place, const Facts::value_type& fact);
  /// A join has put `joined` in the place of `origin`, so what is learnt of it later is a hint about `origin`.
  void note_origin(Place& place, ir::Term joined, ir::Term origin);

  /// The last `most` locations, oldest first.
  [[nodiscard]] std::vector<ir::LocationId> locations(Place place, std::size_t most) const;
  /// `facts`, and the forgotten ones about other terms.
  [[nodiscard]] Facts recall(Arena& arena, Place place, const Facts& facts) const;
  /// Oldest first.
  [[nodiscard]] std::vector<Event> events(Place place) const;

  [[nodiscard]] std::size_t bytes() const {
    return events_.size() * sizeof(Event) + sets_.size() * sizeof(IntervalSet);
  }

 private:
  void append(Place& place, Event event);
  [[nodiscard]] const Event& at(Place place) const { return events_[place - 1]; }

  std::deque<Event> events_;
  std::deque<IntervalSet> sets_;
};

}  // namespace brainscan::domains

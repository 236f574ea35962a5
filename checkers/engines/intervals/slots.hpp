#pragma once

#include <functional>

#include "checkers/engines/intervals/context.hpp"

// The variables and array elements of states, seen alike.
namespace brainscan::checkers::intervals {

struct Slot {
  static constexpr std::uint32_t scalar = ir::no_id;

  std::uint32_t array = scalar;  ///< An index into `State::arrays`.
  ir::Word index = 0;            ///< The element's, or the variable's id.

  [[nodiscard]] bool is_scalar() const { return array == scalar; }
  friend bool operator<(Slot a, Slot b) { return std::pair{a.array, a.index} < std::pair{b.array, b.index}; }
};

struct SlotPair {
  Slot slot;
  ir::Width width = 0;
  domains::Value first;
  domains::Value second;
};

[[nodiscard]] domains::Value get(const State& state, Slot slot);
void set(State& state, Slot slot, domains::Value value);

/// The slots of up to 64 bits that hold a term.
[[nodiscard]] std::vector<Slot> symbolic_slots(Context& context, const State& state);

/// The slots that differ or hold a term. Elements that are on no page of either state are left out.
[[nodiscard]] std::vector<SlotPair> pair_slots(Context& context, const State& first, const State& second);

/// Also for an unresolved element.
[[nodiscard]] domains::IntervalSet set_at(domains::Valuation& valuation, const State& state, Slot slot,
                                          ir::Width width);

/// Roughly the memory that a state takes if it shares none.
[[nodiscard]] std::size_t bytes_in(const State& state);

/// For each procedure, whether a call of it may be under way. The locals of the others are dead.
[[nodiscard]] std::vector<bool> active_procedures(const Subject& subject, const Path& path);

/// Readies a path for being stored or compared: clears what is dead, forgets the facts about leaves that it no longer
/// holds, and assumes that memory has not run out. Gives false if no run is left.
[[nodiscard]] bool tidy(Context& context, Path& path);

/// Forgets the facts about leaves that the path no longer holds.
void forget_stale_facts(Context& context, Path& path);

/// Makes a bare word of each term that the facts leave only one word for.
void concretise(Context& context, domains::Valuation& valuation, State& state);

}  // namespace brainscan::checkers::intervals

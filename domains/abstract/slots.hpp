#pragma once

#include "domains/abstract/abstract_state.hpp"

// The variables and array elements of states, seen alike.
namespace brainscan::domains {

struct SlotPair {
  Slot slot;
  ir::Width width = 0;
  Value first;
  Value second;
};

[[nodiscard]] Value get(const State& machine, Slot slot);
void set(State& machine, Slot slot, Value value);

/// The slots of up to 64 bits that hold a term.
[[nodiscard]] std::vector<Slot> symbolic_slots(StateSpace& space, const State& machine);

/// The slots that differ or hold a term. Elements that are on no page of either state are left out, and so is
/// a counter of named blocks, which is a new leaf in each tidy state.
[[nodiscard]] std::vector<SlotPair> pair_slots(StateSpace& space, const State& first, const State& second);

/// Also for an unresolved element.
[[nodiscard]] Contents contents_at(Valuation& valuation, const State& machine, Slot slot, ir::Width width);

/// Roughly the memory that a state takes if it shares none.
[[nodiscard]] std::size_t bytes_in(const State& machine);

/// Makes a bare word of each term that the facts leave only one word for.
void concretise(StateSpace& space, Valuation& valuation, State& machine);

}  // namespace brainscan::domains

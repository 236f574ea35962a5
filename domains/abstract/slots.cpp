#include "domains/abstract/slots.hpp"

#include <tsl/robin_set.h>

#include "domains/abstract/arrays.hpp"
#include "domains/heap/heap.hpp"
#include "domains/heap/pointers.hpp"
#include "domains/octagons/pack.hpp"
#include "ir/walk.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;
using ir::Word;

bool holds_term(Value value) { return value.shadow && value != unresolved_element; }

/// Elements past a narrow array's end fill up its page, but do not exist.
Word elements_on_page(const Memory& memory) {
  return std::min(Memory::page_size - 1, ir::all_ones(memory.sort.index_width)) + 1;
}

template <class Visit>
void for_each_term(StateSpace& space, const Memory& memory, const Visit& visit) {
  std::uint64_t pages = 0;
  memory.for_each_page(0, ~Word{0}, [&](const Memory::Page& page) {
    pages += page.shadows ? 4 : 1;
    for (Word i = 0; page.shadows && i < elements_on_page(memory); ++i) {
      if (holds_term(page.at(i))) visit(page.first + i, page.at(i));
    }
  });
  space.arena.work += pages / 4;
}

void pair_elements(StateSpace& space, std::uint32_t array, const Memory& a, const Memory& b,
                   std::vector<SlotPair>& pairs) {
  const std::vector<Word> unshared = a.pages_not_shared_with(b);
  space.arena.work += 2 * unshared.size();
  for (const Word first : unshared) {
    const Memory::Page* left = a.find_page(first);
    const Memory::Page* right = b.find_page(first);
    for (Word i = 0; i < elements_on_page(a); ++i) {
      const Value x = left != nullptr ? left->at(i) : a.background;
      const Value y = right != nullptr ? right->at(i) : b.background;
      if (x != y) pairs.push_back({{array, first + i}, a.sort.width, x, y});
    }
  }
  for_each_term(space, a, [&](Word index, Value element) {
    if (b.load(index) == element) pairs.push_back({{array, index}, a.sort.width, element, element});
  });
}

/// For each procedure, whether a call of it may be under way. The locals of the others are dead.
std::vector<bool> active_procedures(const AbstractState& state) {
  const ir::System& system = state.space->info.system;
  std::vector<bool> is_active(system.procedures.size(), state.has_lost_calls);
  const auto activate = [&](ir::LocationId location) {
    const ir::ProcedureId procedure = system.locations[location].procedure;
    if (procedure != ir::no_id) is_active[procedure] = true;
  };
  activate(state.location());
  std::ranges::for_each(state.machine.calls, activate);
  return is_active;
}

void clear_dead(AbstractState& state) {
  StateSpace& space = *state.space;
  ProgramInfo& info = space.info;
  const auto clear = [&](ir::VariableId id) {
    if (info.system.variables[id].sort.is_word()) state.machine.values[id] = {};
  };
  std::ranges::for_each(info.dead_at(state.location()), clear);
  const std::vector<bool> is_active = active_procedures(state);
  for (ir::ProcedureId id = 0; id < is_active.size(); ++id) {
    if (is_active[id]) continue;
    for (const ir::VariableId local : info.system.procedures[id].locals) {
      if (info.is_set_before_use[local]) clear(local);
    }
  }
  for (Memory& memory : state.machine.arrays) {
    if (!is_tracked(memory.sort)) memory = any_array(space.arena, memory.sort);
  }
}

/// The system's terms are only right while each variable is within its limit. To assume that would end the runs that
/// pass it, and with a relation such as `calls == next_block` it would bound the program's own variables. So a variable
/// that may have passed its limit stays there, as a new leaf that is related to nothing.
void hold_at_limits(AbstractState& state) {
  Arena& arena = state.space->arena;
  Valuation valuation(arena, std::move(state.facts));
  for (const ir::VariableId id : state.space->info.bounded) {
    Value& value = state.machine.values[id];
    if (!value.shadow) continue;
    const Word limit = state.space->info.limit(id);
    const IntervalSet words = valuation.set_of(value.shadow);
    if (words.is_empty() || words.greatest() <= limit) continue;
    const IntervalSet within = words.clamped(0, limit);
    value = arena.some(within.is_empty() ? IntervalSet::exactly(limit, words.width()) : within);
  }
  state.facts = valuation.exchange({});
}

}  // namespace

Value get(const State& machine, Slot slot) {
  return slot.is_scalar() ? machine.values[slot.index] : machine.arrays[slot.array].load(slot.index);
}

void set(State& machine, Slot slot, Value value) {
  if (slot.is_scalar()) {
    machine.values[slot.index] = value;
  } else if (get(machine, slot) != value) {
    machine.arrays[slot.array].store(slot.index, value);
  }
}

std::vector<Slot> symbolic_slots(StateSpace& space, const State& machine) {
  std::vector<Slot> slots;
  for (const ir::VariableId id : space.info.scalars) {
    if (machine.values[id].shadow && space.info.width(id) <= ir::word_width) slots.push_back({.index = id});
  }
  for (std::uint32_t array = 0; array < machine.arrays.size(); ++array) {
    if (!is_tracked(machine.arrays[array].sort)) continue;
    for_each_term(space, machine.arrays[array], [&](Word index, Value) { slots.push_back({array, index}); });
  }
  space.arena.work += 1 + slots.size() / 2 + machine.values.size() / 64;
  return slots;
}

std::vector<SlotPair> pair_slots(StateSpace& space, const State& first, const State& second) {
  std::vector<SlotPair> pairs;
  for (const ir::VariableId id : space.info.scalars) {
    const Value x = first.values[id];
    const Value y = second.values[id];
    if (space.arena.blocks && id == space.arena.blocks->counter) continue;
    if (x != y || x.shadow) pairs.push_back({{.index = id}, space.info.width(id), x, y});
  }
  for (std::uint32_t array = 0; array < first.arrays.size(); ++array) {
    if (!is_tracked(first.arrays[array].sort)) continue;
    pair_elements(space, array, first.arrays[array], second.arrays[array], pairs);
  }
  space.arena.work += 2 + pairs.size() / 4 + first.values.size() / 64;
  return pairs;
}

Contents contents_at(Valuation& valuation, const State& machine, Slot slot, ir::Width width) {
  const Value value = get(machine, slot);
  if (value == unresolved_element) return element_at(valuation, machine.arrays[slot.array], slot.index);
  return tight_contents_of(valuation, value, width);
}

std::size_t bytes_in(const State& machine) {
  std::size_t pages = 0;
  for (const Memory& memory : machine.arrays) memory.for_each_page(0, ~Word{0}, [&](const Memory::Page&) { ++pages; });
  return pages * sizeof(Memory::Page) + machine.calls.size() * sizeof(ir::LocationId);
}

void tidy(AbstractState& state) {
  clear_dead(state);
  if (state.space->arena.blocks) tidy_heap(state);
  hold_at_limits(state);
  forget_stale_facts(state);
}

void forget_stale_facts(AbstractState& state) {
  StateSpace& space = *state.space;
  if (state.facts.empty()) return;
  const ir::Terms& terms = space.arena.terms;
  tsl::robin_map<Term, bool> is_held(32);
  const auto is_done = [&](Term term) { return is_held.contains(term); };
  const auto hold = [&](Term root) { ir::walk(terms, root, is_done, [&](Term term) { is_held[term] = true; }); };
  for (const Slot slot : symbolic_slots(space, state.machine)) hold(get(state.machine, slot).shadow);
  // A chain of comparisons may lead through a quantity that no slot holds any more.
  for (std::size_t i = 0; state.facts.pack && i < state.facts.pack->quantities.size(); ++i)
    hold(state.facts.pack->quantities[i].term);
  const auto judge = [&](Term term) {
    const bool has_held_operands =
        std::ranges::all_of(terms[term].operands(), [&](Term part) { return is_held[part]; });
    is_held[term] = has_held_operands && !space.arena.is_leaf(term);
  };
  Facts kept;
  kept.pack = state.facts.pack;
  for (const auto& fact : state.facts) {
    ir::walk(terms, fact.first, is_done, judge);
    if (is_held[fact.first]) {
      kept.insert(kept.end(), fact);
    } else {
      space.history.note_fact(state.history, fact);
    }
  }
  space.arena.work += 2 + is_held.size() / 2;
  state.facts = std::move(kept);
}

void concretise(StateSpace& space, Valuation& valuation, State& machine) {
  for (const Slot slot : symbolic_slots(space, machine)) {
    if (const std::optional word = valuation.set_of(get(machine, slot).shadow).only_word()) set(machine, slot, {*word});
  }
}

}  // namespace brainscan::domains

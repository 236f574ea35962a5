#include "checkers/engines/intervals/slots.hpp"

#include <tsl/robin_set.h>

#include "domains/intervals/arrays.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::IntervalSet;
using domains::Memory;
using domains::Value;
using ir::Term;
using ir::Word;

bool holds_term(Value value) { return value.shadow && value != domains::unresolved_element; }

/// Elements past a narrow array's end fill up its page, but do not exist.
Word elements_on_page(const Memory& memory) {
  return std::min(Memory::page_size - 1, ir::all_ones(memory.sort.index_width)) + 1;
}

template <class Visit>
void for_each_term(Context& context, const Memory& memory, const Visit& visit) {
  std::uint64_t pages = 0;
  memory.for_each_page(0, ~Word{0}, [&](const Memory::Page& page) {
    pages += page.shadows ? 4 : 1;
    for (Word i = 0; page.shadows && i < elements_on_page(memory); ++i) {
      if (holds_term(page.at(i))) visit(page.first + i, page.at(i));
    }
  });
  context.arena.work += pages / 4;
}

void pair_elements(Context& context, std::uint32_t array, const Memory& a, const Memory& b,
                   std::vector<SlotPair>& pairs) {
  const std::vector<Word> unshared = a.pages_not_shared_with(b);
  context.arena.work += 2 * unshared.size();
  for (const Word first : unshared) {
    const Memory::Page* left = a.find_page(first);
    const Memory::Page* right = b.find_page(first);
    for (Word i = 0; i < elements_on_page(a); ++i) {
      const Value x = left != nullptr ? left->at(i) : a.background;
      const Value y = right != nullptr ? right->at(i) : b.background;
      if (x != y) pairs.push_back({{array, first + i}, a.sort.width, x, y});
    }
  }
  for_each_term(context, a, [&](Word index, Value element) {
    if (b.load(index) == element) pairs.push_back({{array, index}, a.sort.width, element, element});
  });
}

void clear_dead(Context& context, Path& path) {
  Subject& subject = context.subject;
  const auto clear = [&](ir::VariableId id) {
    if (subject.system.variables[id].sort.is_word()) path.machine.values[id] = {};
  };
  std::ranges::for_each(subject.dead_at(path.location()), clear);
  const std::vector<bool> is_active = active_procedures(subject, path);
  for (ir::ProcedureId id = 0; id < is_active.size(); ++id) {
    if (is_active[id]) continue;
    for (const ir::VariableId local : subject.system.procedures[id].locals) {
      if (subject.is_set_before_use[local]) clear(local);
    }
  }
  for (Memory& memory : path.machine.arrays) {
    if (!domains::is_tracked(memory.sort)) memory = domains::any_array(context.arena, memory.sort);
  }
}

bool assume_bounds(Context& context, Path& path) {
  domains::Valuation valuation(context.arena, std::move(path.facts));
  const bool is_feasible = std::ranges::all_of(context.subject.bounded, [&](ir::VariableId id) {
    const ir::Variable& variable = context.subject.system.variables[id];
    const Term term = path.machine.values[id].shadow;
    return !term || valuation.assume(term, IntervalSet::between(0, variable.greatest, variable.sort.width));
  });
  path.facts = valuation.exchange({});
  return is_feasible;
}

}  // namespace

Value get(const State& state, Slot slot) {
  return slot.is_scalar() ? state.values[slot.index] : state.arrays[slot.array].load(slot.index);
}

void set(State& state, Slot slot, Value value) {
  if (slot.is_scalar()) {
    state.values[slot.index] = value;
  } else if (get(state, slot) != value) {
    state.arrays[slot.array].store(slot.index, value);
  }
}

std::vector<Slot> symbolic_slots(Context& context, const State& state) {
  std::vector<Slot> slots;
  for (const ir::VariableId id : context.subject.scalars) {
    if (state.values[id].shadow && context.subject.width(id) <= ir::word_width) slots.push_back({.index = id});
  }
  for (std::uint32_t array = 0; array < state.arrays.size(); ++array) {
    if (!domains::is_tracked(state.arrays[array].sort)) continue;
    for_each_term(context, state.arrays[array], [&](Word index, Value) { slots.push_back({array, index}); });
  }
  context.arena.work += 1 + slots.size() / 2 + state.values.size() / 64;
  return slots;
}

std::vector<SlotPair> pair_slots(Context& context, const State& first, const State& second) {
  std::vector<SlotPair> pairs;
  for (const ir::VariableId id : context.subject.scalars) {
    const Value x = first.values[id];
    const Value y = second.values[id];
    if (x != y || x.shadow) pairs.push_back({{.index = id}, context.subject.width(id), x, y});
  }
  for (std::uint32_t array = 0; array < first.arrays.size(); ++array) {
    if (!domains::is_tracked(first.arrays[array].sort)) continue;
    pair_elements(context, array, first.arrays[array], second.arrays[array], pairs);
  }
  context.arena.work += 2 + pairs.size() / 4 + first.values.size() / 64;
  return pairs;
}

IntervalSet set_at(domains::Valuation& valuation, const State& state, Slot slot, ir::Width width) {
  const Value value = get(state, slot);
  if (value == domains::unresolved_element) return element_at(valuation, state.arrays[slot.array], slot.index);
  return valuation.tight_set_of(value, width);
}

std::size_t bytes_in(const State& state) {
  std::size_t pages = 0;
  for (const Memory& memory : state.arrays) memory.for_each_page(0, ~Word{0}, [&](const Memory::Page&) { ++pages; });
  return pages * sizeof(Memory::Page) + state.calls.size() * sizeof(ir::LocationId);
}

std::vector<bool> active_procedures(const Subject& subject, const Path& path) {
  std::vector<bool> is_active(subject.system.procedures.size(), path.has_lost_calls);
  const auto activate = [&](ir::LocationId location) {
    const ir::ProcedureId procedure = subject.system.locations[location].procedure;
    if (procedure != ir::no_id) is_active[procedure] = true;
  };
  activate(path.location());
  std::ranges::for_each(path.machine.calls, activate);
  return is_active;
}

bool tidy(Context& context, Path& path) {
  clear_dead(context, path);
  if (!assume_bounds(context, path)) return false;
  forget_stale_facts(context, path);
  return true;
}

void forget_stale_facts(Context& context, Path& path) {
  if (path.facts.empty()) return;
  const ir::Terms& terms = context.arena.terms;
  tsl::robin_map<Term, bool> is_held(32);
  const auto is_done = [&](Term term) { return is_held.contains(term); };
  for (const Slot slot : symbolic_slots(context, path.machine)) {
    ir::walk(terms, get(path.machine, slot).shadow, is_done, [&](Term term) { is_held[term] = true; });
  }
  const auto judge = [&](Term term) {
    const bool has_held_operands =
        std::ranges::all_of(terms[term].operands(), [&](Term part) { return is_held[part]; });
    is_held[term] = has_held_operands && !context.arena.is_leaf(term);
  };
  domains::Facts kept;
  for (const auto& fact : path.facts) {
    ir::walk(terms, fact.first, is_done, judge);
    if (is_held[fact.first]) {
      kept.insert(kept.end(), fact);
    } else {
      context.trail.note_fact(path.trail, fact);
    }
  }
  context.arena.work += 2 + is_held.size() / 2;
  path.facts = std::move(kept);
}

void concretise(Context& context, domains::Valuation& valuation, State& state) {
  for (const Slot slot : symbolic_slots(context, state)) {
    if (const std::optional word = valuation.set_of(get(state, slot).shadow).only_word()) set(state, slot, {*word});
  }
}

}  // namespace brainscan::checkers::intervals

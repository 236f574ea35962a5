#include "domains/heap/heap.hpp"

#include "domains/abstract/arrays.hpp"
#include "domains/abstract/slots.hpp"
#include "domains/heap/pointers.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;
using ir::Word;
using Age = BlockName::Age;
using Names = boost::container::flat_set<BlockName>;
/// Names that are not listed stay.
using Renaming = boost::container::flat_map<BlockName, BlockName>;

/// Rebuilds each address in a state with new leaves and under its new name.
class Rewriter {
 public:
  Rewriter(AbstractState& state, Renaming renaming)
      : state_(state), arena_(state.space->arena), valuation_(arena_, state.facts), renaming_(std::move(renaming)) {}

  /// Gives the names that the state uses.
  Names run() && {
    State& machine = state_.machine;
    for (const Slot slot : symbolic_slots(*state_.space, machine)) {
      const Value value = get(machine, slot);
      if (!holds_block(arena_, value) || (slot.is_scalar() && slot.index == arena_.blocks->counter)) continue;
      set(machine, slot, rewritten(value));
    }
    for (std::optional<Gap>* gap : {&state_.left_gap, &state_.right_gap}) {
      for (std::size_t i = 0; *gap && i < (*gap)->pattern.size(); ++i) rewrite((*gap)->pattern[i]);
    }
    for (Memory& memory : machine.arrays) {
      if (!is_tracked(memory.sort) || memory.background != unresolved_element) continue;
      Summary summary = arena_.summary(memory.base);
      bool has_changed = false;
      summary.change_values([&](Contents& values) { has_changed = rewrite(values) || has_changed; });
      if (has_changed) memory.base = arena_.keep(std::move(summary));
    }
    machine.values[arena_.blocks->counter] = {0, some_number(arena_, Blocks::unused)};
    return std::move(used_);
  }

 private:
  [[nodiscard]] BlockName renamed(BlockName name) const {
    const auto found = renaming_.find(name);
    return found == renaming_.end() ? name : found->second;
  }

  /// Gives whether it has changed them.
  bool rewrite(Contents& contents) {
    Contents result{contents.numbers};
    for (const auto& [name, offsets] : contents.offsets) {
      if (renamed(name) == Blocks::unused) {
        result.numbers = IntervalSet::any(ir::word_width);
      } else {
        result.add(*used_.insert(renamed(name)).first, offsets);
      }
    }
    return std::exchange(contents, result) != result;
  }

  Value rewritten(Value value) {
    const ir::Width width = arena_.terms.width(value.shadow);
    const std::optional target = only_target(valuation_, value, width);
    if (target && !target->block) return target->offset;
    if (!target || renamed(*target->block) == Blocks::unused) {
      Contents contents = contents_of(valuation_, value, width);
      rewrite(contents);
      return some(arena_, contents);
    }
    const BlockName name = *used_.insert(renamed(*target->block)).first;
    // All addresses in a single block share its number. Two in a summary need not be in the same block.
    Term& number = numbers_[name];
    if (!number || name.age == Age::many) number = some_number(arena_, name);
    return address(arena_, number, target->offset);
  }

  AbstractState& state_;
  Arena& arena_;
  Valuation valuation_;
  Renaming renaming_;
  Names used_;
  boost::container::flat_map<BlockName, Term> numbers_;
};

/// The indexes from `least` to `greatest` in one array.
struct Area {
  Memory& memory;
  Word least;
  Word greatest;
  unsigned shift;
};

/// Visits where each array keeps the group, once for each tag.
template <class Visit>
void for_each_area(AbstractState& state, BlockName name, const Visit& visit) {
  const Blocks& blocks = *state.space->arena.blocks;
  for (Memory& memory : state.machine.arrays) {
    if (!blocks.divides(memory.sort)) continue;
    const unsigned shift = memory.sort.index_width - blocks.bits;
    for (Word number = blocks.place_of(name); number >> blocks.bits == 0; number += blocks.tag_unit)
      visit(Area{memory, number << shift, ((number + Blocks::most_in_a_group) << shift) - 1, shift});
  }
}

/// The indexes whose elements are not the background.
std::vector<Word> written_in(const Memory& memory, Word least, Word greatest) {
  std::vector<Word> indexes;
  memory.for_each_page(least, greatest, [&](const Memory::Page& page) {
    for (Word index = page.first; index - page.first < Memory::page_size; ++index) {
      if (least <= index && index <= greatest && page.at(index) != memory.background) indexes.push_back(index);
    }
  });
  return indexes;
}

/// Empties the area. Its segments move by `distance`, if there is one.
void clear(Arena& arena, const Area& area, std::optional<Word> distance) {
  for (const Word index : written_in(area.memory, area.least, area.greatest))
    area.memory.store(index, area.memory.background);
  arena.work += 2;
  if (area.memory.background != unresolved_element) return;
  Summary summary = arena.summary(area.memory.base);
  if (summary.move_segments(area.least, area.greatest, distance)) area.memory.base = arena.keep(std::move(summary));
}

void move_group(AbstractState& state, BlockName from, BlockName to) {
  Arena& arena = state.space->arena;
  Valuation valuation(arena, state.facts);
  const bool is_taken = !state.blocks.insert(to).second;
  state.blocks.erase(from);
  for_each_area(state, from, [&](const Area& area) {
    Memory& memory = area.memory;
    const Word distance = (arena.blocks->place_of(to) - arena.blocks->place_of(from)) << area.shift;
    std::vector<Word> indexes = written_in(memory, area.least, area.greatest);
    for (const Word index : written_in(memory, area.least + distance, area.greatest + distance))
      indexes.push_back(index - distance);
    for (const Word index : indexes) {
      Value element = memory.load(index);
      if (to.age == Age::many) {
        const Contents own = element_at(valuation, memory, index);
        element = some(arena, is_taken ? join(own, element_at(valuation, memory, index + distance)) : own);
      }
      memory.store(index + distance, element);
    }
    clear(arena, area, distance);
  });
}

}  // namespace

bool start_heap(AbstractState& state) {
  const Blocks& blocks = *state.space->arena.blocks;
  state.machine.values[blocks.counter] = {0, some_number(state.space->arena, Blocks::unused)};
  return std::ranges::all_of(state.machine.arrays, [&](const Memory& memory) {
    const auto is_static = [&](Word index) {
      return blocks.is_static(index >> (memory.sort.index_width - blocks.bits));
    };
    return !blocks.divides(memory.sort) ||
           std::ranges::all_of(written_in(memory, 0, ir::all_ones(memory.sort.index_width)), is_static);
  });
}

bool name_new_blocks(AbstractState& state) {
  Arena& arena = state.space->arena;
  Blocks& blocks = *arena.blocks;
  const ir::Displaced counter =
      arena.terms.displaced(arena.term_of(state.machine.values[blocks.counter], ir::word_width));
  const Word count = counter.offset;
  const auto name = blocks.names.find(counter.base);
  if (name == blocks.names.end() || name->second != Blocks::unused) return false;
  if (count == 0) return true;
  bool has_stray_store = false;
  for_each_area(state, Blocks::unused, [&](const Area& area) {
    has_stray_store =
        has_stray_store || !written_in(area.memory, area.least + (count << area.shift), area.greatest).empty();
  });
  const std::optional site = blocks.site(state.machine.calls, state.location(), count);
  if (!site || has_stray_store) return false;
  const BlockName recent{*site, Age::recent};
  const BlockName older{*site, Age::older};
  const BlockName many{*site, Age::many};
  // In the order in which they must move.
  std::vector<std::pair<BlockName, BlockName>> moves;
  if (state.blocks.contains(recent)) {
    if (state.blocks.contains(older)) moves.emplace_back(older, many);
    moves.emplace_back(recent, state.blocks.contains(older) || state.blocks.contains(many) ? many : older);
    if (moves.back().second == many) state.lose(Loss::blocks_summarised);
  }
  moves.emplace_back(Blocks::unused, recent);
  for (const auto& [from, to] : moves) move_group(state, from, to);
  Rewriter(state, {moves.begin(), moves.end()}).run();
  return true;
}

void tidy_heap(AbstractState& state) {
  const Names used = Rewriter(state, {}).run();
  for (const BlockName name : Names(state.blocks)) {
    if (used.contains(name)) continue;
    for_each_area(state, name, [&](const Area& area) { clear(state.space->arena, area, std::nullopt); });
    state.blocks.erase(name);
  }
}

}  // namespace brainscan::domains

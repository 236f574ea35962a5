#include "checkers/engines/intervals/observations.hpp"

#include "domains/abstract/arrays.hpp"
#include "domains/abstract/slots.hpp"
#include "domains/intervals/arithmetic.hpp"
#include "domains/tape/tape.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::IntervalSet;
using domains::Memory;
using domains::ProgramInfo;
using domains::Slot;
using ir::Word;

constexpr std::int64_t tape_radius = 8;
constexpr std::size_t most_listed_elements = 64;

bool is_on_tape(const ProgramInfo& info, Slot slot) { return info.cursor != ir::no_id && slot.array == info.tape; }

/// A dead variable holds whatever the search or the passes left in it.
bool is_reliable(const Context& context, ir::VariableId id, ir::LocationId location) {
  const ProgramInfo& info = context.info;
  const ir::Variable& variable = info.system.variables[id];
  const bool is_in_scope =
      variable.procedure == ir::no_id ||
      (variable.procedure == info.system.locations[location].procedure && info.is_set_before_use[id]);
  return variable.sort.is_word() && is_in_scope && info.program.liveness.is_live(id, location) &&
         context.store.program().liveness.is_live(id, location);
}

IntervalSet cell_near_cursor(const ProgramInfo& info, domains::Valuation& valuation, const WorkItem& item,
                             Word distance) {
  const Memory& tape = item.machine.arrays[info.tape];
  const domains::Value cursor = item.machine.values[info.cursor];
  const Word index = cursor.word + distance;
  const bool is_stored = cursor.is_concrete() && static_cast<std::int64_t>(index) >= 0 &&
                         (!item.left_gap || index >= item.left_gap->at) &&
                         (!item.right_gap || index < item.right_gap->at);
  return is_stored ? element_at(valuation, tape, index).words() : IntervalSet::any(tape.sort.width);
}

IntervalSet set_seen(const ProgramInfo& info, domains::Valuation& valuation, const WorkItem& item, Slot slot,
                     ir::Width width) {
  if (is_on_tape(info, slot)) return cell_near_cursor(info, valuation, item, slot.index);
  if (slot.is_scalar() && slot.index == info.cursor && item.left_gap) {
    return shifted(elided_cells(item), item.machine.values[info.cursor].word);
  }
  return contents_at(valuation, item.machine, slot, width).words();
}

NamedSet named(const ProgramInfo& info, Slot slot, const IntervalSet& set) {
  if (slot.is_scalar()) {
    const auto id = static_cast<ir::VariableId>(slot.index);
    return {info.system.variables[id].name, id, std::nullopt, to_value_set(set)};
  }
  std::string index = std::to_string(slot.index);
  if (is_on_tape(info, slot)) {
    const auto distance = static_cast<std::int64_t>(slot.index);
    index = info.system.variables[info.cursor].name;
    if (distance != 0) index += (distance > 0 ? "+" : "") + std::to_string(distance);
  }
  const ir::VariableId array = info.arrays[slot.array];
  return {info.system.variables[array].name + "[" + index + "]", array, slot.index, to_value_set(set)};
}

/// From left to right, without the untouched cells after the last one of interest.
void append_cells(const ProgramInfo& info, std::vector<std::pair<Slot, IntervalSet>> cells,
                  std::vector<NamedSet>& sets) {
  const auto distance = [](const auto& cell) { return static_cast<std::int64_t>(cell.first.index); };
  std::ranges::sort(cells, {}, distance);
  while (!cells.empty() && distance(cells.back()) > 1 && cells.back().second.only_word() == 0) cells.pop_back();
  for (const auto& [slot, set] : cells) sets.push_back(named(info, slot, set));
}

}  // namespace

void Observations::observe(Context& context, const WorkItem& item) {
  const ProgramInfo& info = context.info;
  const auto [entry, is_first] = seen_.try_emplace(item.location());
  Seen& seen = entry.value();
  if (is_first) {
    for (const ir::VariableId id : info.scalars) {
      if (is_reliable(context, id, item.location())) seen.sets[{.index = id}] = IntervalSet::none(info.width(id));
    }
    for (std::uint32_t array = 0; array < info.arrays.size(); ++array) {
      const ir::Variable& variable = info.system.variables[info.arrays[array]];
      const bool is_listed = domains::is_tracked(variable.sort) && variable.cursor == ir::no_id && !variable.is_hidden;
      seen.other_elements.push_back(is_listed ? IntervalSet::none(variable.sort.width) : IntervalSet{});
      for (std::int64_t i = -tape_radius; is_on_tape(info, {array}) && !variable.is_hidden && i <= tape_radius; ++i) {
        seen.sets[{array, static_cast<Word>(i)}] = IntervalSet::none(variable.sort.width);
      }
    }
  }
  domains::Valuation valuation(context.arena, item.facts);
  add_elements(context, valuation, item, seen);
  for (auto& [slot, set] : seen.sets) {
    if (set.is_any()) continue;
    const IntervalSet now = set_seen(info, valuation, item, slot, set.width());
    if (!set.covers(now)) set = context.arena.domain.join(set, context.arena.domain.round(now));
  }
  context.arena.work += seen.sets.size() / 4;
}

void Observations::add_elements(Context& context, domains::Valuation& valuation, const WorkItem& item, Seen& seen) {
  for (std::uint32_t array = 0; array < seen.other_elements.size(); ++array) {
    IntervalSet& others = seen.other_elements[array];
    if (others.width() == 0) continue;
    const Memory& memory = item.machine.arrays[array];
    const Word last = ir::all_ones(memory.sort.index_width);
    bool is_full = false;
    memory.for_each_page(0, last, [&](const Memory::Page& page) {
      for (Word i = 0; i < Memory::page_size && i <= last && !is_full; ++i) {
        if (page.at(i) == memory.background) continue;
        seen.sets.try_emplace({array, page.first + i}, others);
        is_full = seen.sets.size() > most_listed_elements + context.info.scalars.size();
      }
      ++context.arena.work;
    });
    const IntervalSet background =
        summary_of(valuation.arena(), memory).at(IntervalSet::any(memory.sort.index_width)).words();
    others = is_full ? IntervalSet{} : join(others, background);
  }
}

const IntervalSet* Observations::find(const WorkItem& item, Slot slot) const {
  const ProgramInfo& info = item.space->info;
  const auto seen = seen_.find(item.location());
  if (seen == seen_.end()) return nullptr;
  if (is_on_tape(info, slot)) slot.index -= item.machine.values[info.cursor].word;
  const auto found = seen->second.sets.find(slot);
  return found == seen->second.sets.end() ? nullptr : &found->second;
}

std::vector<Invariant> Observations::invariants(const ProgramInfo& info) const {
  std::vector<Invariant> invariants;
  for (const auto& [location, seen] : seen_) {
    Invariant invariant{location, info.program.flow.is_loop_head(location)};
    std::vector<std::pair<Slot, IntervalSet>> cells;
    for (const auto& [slot, set] : seen.sets) {
      if (set.is_any() || set.is_empty()) continue;
      if (is_on_tape(info, slot)) {
        cells.emplace_back(slot, set);
      } else {
        invariant.sets.push_back(named(info, slot, set));
      }
    }
    std::stable_partition(invariant.sets.begin(), invariant.sets.end(), [](const NamedSet& set) { return !set.index; });
    append_cells(info, std::move(cells), invariant.sets);
    invariants.push_back(std::move(invariant));
  }
  std::ranges::sort(invariants, {}, &Invariant::location);
  return invariants;
}

ValueSet to_value_set(const IntervalSet& set) {
  ValueSet values;
  // A few words read better than a range with a stride.
  constexpr Word few_words = 4;
  if (set.stride() > 1 && set.size() <= few_words) {
    for (const Word word : set.words()) values.ranges.emplace_back(word, word);
    return values;
  }
  for (const auto& range : set.ranges()) values.ranges.emplace_back(range.least, range.greatest);
  if (set.stride() > 1) std::tie(values.stride, values.remainder) = std::pair{set.stride(), set.least() % set.stride()};
  return values;
}

Invariant describe(Context& context, const WorkItem& item) {
  Observations one;
  one.observe(context, item);
  return std::move(one.invariants(context.info).front());
}

}  // namespace brainscan::checkers::intervals

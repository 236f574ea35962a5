#include "checkers/engines/intervals/observations.hpp"

#include "checkers/engines/intervals/tape.hpp"
#include "domains/intervals/arithmetic.hpp"
#include "domains/intervals/arrays.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::IntervalSet;
using domains::Memory;
using ir::Word;

constexpr std::int64_t tape_radius = 8;
constexpr std::size_t most_listed_elements = 64;

bool is_on_tape(const Subject& subject, Slot slot) { return subject.cursor != ir::no_id && slot.array == subject.tape; }

/// A dead variable holds whatever the search or the passes left in it.
bool is_reliable(const Context& context, ir::VariableId id, ir::LocationId location) {
  const Subject& subject = context.subject;
  const ir::Variable& variable = subject.system.variables[id];
  const bool is_in_scope =
      variable.procedure == ir::no_id ||
      (variable.procedure == subject.system.locations[location].procedure && subject.is_set_before_use[id]);
  return variable.sort.is_word() && is_in_scope && subject.program.liveness.is_live(id, location) &&
         context.board.program().liveness.is_live(id, location);
}

IntervalSet cell_near_cursor(const Subject& subject, domains::Valuation& valuation, const Path& path, Word distance) {
  const Memory& tape = path.machine.arrays[subject.tape];
  const domains::Value cursor = path.machine.values[subject.cursor];
  const Word index = cursor.word + distance;
  const bool is_stored = cursor.is_concrete() && static_cast<std::int64_t>(index) >= 0 &&
                         (!path.left_gap || index >= path.left_gap->at) &&
                         (!path.right_gap || index < path.right_gap->at);
  return is_stored ? element_at(valuation, tape, index) : IntervalSet::any(tape.sort.width);
}

IntervalSet set_seen(const Subject& subject, domains::Valuation& valuation, const Path& path, Slot slot,
                     ir::Width width) {
  if (is_on_tape(subject, slot)) return cell_near_cursor(subject, valuation, path, slot.index);
  if (slot.is_scalar() && slot.index == subject.cursor && path.left_gap) {
    return shifted(elided_cells(subject, path), path.machine.values[subject.cursor].word);
  }
  return set_at(valuation, path.machine, slot, width);
}

NamedSet named(const Subject& subject, Slot slot, const IntervalSet& set) {
  if (slot.is_scalar()) {
    const auto id = static_cast<ir::VariableId>(slot.index);
    return {subject.system.variables[id].name, id, std::nullopt, to_value_set(set)};
  }
  std::string index = std::to_string(slot.index);
  if (is_on_tape(subject, slot)) {
    const auto distance = static_cast<std::int64_t>(slot.index);
    index = subject.system.variables[subject.cursor].name;
    if (distance != 0) index += (distance > 0 ? "+" : "") + std::to_string(distance);
  }
  const ir::VariableId array = subject.arrays[slot.array];
  return {subject.system.variables[array].name + "[" + index + "]", array, slot.index, to_value_set(set)};
}

/// From left to right, without the untouched cells after the last one of interest.
void append_cells(const Subject& subject, std::vector<std::pair<Slot, IntervalSet>> cells,
                  std::vector<NamedSet>& sets) {
  const auto distance = [](const auto& cell) { return static_cast<std::int64_t>(cell.first.index); };
  std::ranges::sort(cells, {}, distance);
  while (!cells.empty() && distance(cells.back()) > 1 && cells.back().second.only_word() == 0) cells.pop_back();
  for (const auto& [slot, set] : cells) sets.push_back(named(subject, slot, set));
}

}  // namespace

void Observations::observe(Context& context, const Path& path) {
  const Subject& subject = context.subject;
  const auto [entry, is_first] = seen_.try_emplace(path.location());
  Seen& seen = entry.value();
  if (is_first) {
    for (const ir::VariableId id : subject.scalars) {
      if (is_reliable(context, id, path.location())) seen.sets[{.index = id}] = IntervalSet::none(subject.width(id));
    }
    for (std::uint32_t array = 0; array < subject.arrays.size(); ++array) {
      const ir::Variable& variable = subject.system.variables[subject.arrays[array]];
      const bool is_listed = domains::is_tracked(variable.sort) && variable.cursor == ir::no_id && !variable.is_hidden;
      seen.other_elements.push_back(is_listed ? IntervalSet::none(variable.sort.width) : IntervalSet{});
      for (std::int64_t i = -tape_radius; is_on_tape(subject, {array}) && !variable.is_hidden && i <= tape_radius;
           ++i) {
        seen.sets[{array, static_cast<Word>(i)}] = IntervalSet::none(variable.sort.width);
      }
    }
  }
  domains::Valuation valuation(context.arena, path.facts);
  add_elements(context, valuation, path, seen);
  for (auto& [slot, set] : seen.sets) {
    if (set.is_any()) continue;
    const IntervalSet now = set_seen(subject, valuation, path, slot, set.width());
    if (!set.covers(now)) set = join(set, now);
  }
  context.arena.work += seen.sets.size() / 4;
}

void Observations::add_elements(Context& context, domains::Valuation& valuation, const Path& path, Seen& seen) {
  for (std::uint32_t array = 0; array < seen.other_elements.size(); ++array) {
    IntervalSet& others = seen.other_elements[array];
    if (others.width() == 0) continue;
    const Memory& memory = path.machine.arrays[array];
    const Word last = ir::all_ones(memory.sort.index_width);
    bool is_full = false;
    memory.for_each_page(0, last, [&](const Memory::Page& page) {
      for (Word i = 0; i < Memory::page_size && i <= last && !is_full; ++i) {
        if (page.at(i) == memory.background) continue;
        seen.sets.try_emplace({array, page.first + i}, others);
        is_full = seen.sets.size() > most_listed_elements + context.subject.scalars.size();
      }
      ++context.arena.work;
    });
    const IntervalSet background = summary_of(valuation.arena(), memory).at(IntervalSet::any(memory.sort.index_width));
    others = is_full ? IntervalSet{} : join(others, background);
  }
}

const IntervalSet* Observations::find(const Subject& subject, const Path& path, Slot slot) const {
  const auto seen = seen_.find(path.location());
  if (seen == seen_.end()) return nullptr;
  if (is_on_tape(subject, slot)) slot.index -= path.machine.values[subject.cursor].word;
  const auto found = seen->second.sets.find(slot);
  return found == seen->second.sets.end() ? nullptr : &found->second;
}

std::vector<Invariant> Observations::invariants(const Subject& subject) const {
  std::vector<Invariant> invariants;
  for (const auto& [location, seen] : seen_) {
    Invariant invariant{location, subject.program.flow.is_loop_head(location)};
    std::vector<std::pair<Slot, IntervalSet>> cells;
    for (const auto& [slot, set] : seen.sets) {
      if (set.is_any() || set.is_empty()) continue;
      if (is_on_tape(subject, slot)) {
        cells.emplace_back(slot, set);
      } else {
        invariant.sets.push_back(named(subject, slot, set));
      }
    }
    std::stable_partition(invariant.sets.begin(), invariant.sets.end(), [](const NamedSet& set) { return !set.index; });
    append_cells(subject, std::move(cells), invariant.sets);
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

Invariant describe(Context& context, const Path& path) {
  Observations one;
  one.observe(context, path);
  return std::move(one.invariants(context.subject).front());
}

}  // namespace brainscan::checkers::intervals

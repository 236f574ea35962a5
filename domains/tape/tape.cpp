#include "domains/tape/tape.hpp"

#include "domains/abstract/arrays.hpp"
#include "domains/heap/pointers.hpp"
#include "domains/intervals/arithmetic.hpp"

namespace brainscan::domains {
namespace {

using ir::Word;

/// One more than the index of the last cell that is not background.
Word end_of(const Memory& tape) {
  Word end = 0;
  tape.for_each_page(0, ~Word{0}, [&](const Memory::Page& page) {
    for (Word i = Memory::page_size; i-- > 0;) {
      if (page.at(i) == tape.background) continue;
      end = page.first + i + 1;
      break;
    }
  });
  return end;
}

/// Replaces `count` cells from `first` by `cells`.
void splice(StateSpace& space, Memory& tape, Word first, Word count, std::span<const Value> cells) {
  Memory result(tape.sort, tape.background);
  const auto put = [&](Word index, Value cell) {
    if (cell != tape.background) result.store(index, cell);
  };
  tape.for_each_page(0, ~Word{0}, [&](const Memory::Page& page) {
    for (Word i = 0; i < Memory::page_size; ++i) {
      const Word index = page.first + i;
      if (index < first) put(index, page.at(i));
      if (index >= first + count) put(index - count + cells.size(), page.at(i));
    }
    space.arena.work += 8;
  });
  for (Word i = 0; i < cells.size(); ++i) put(first + i, cells[i]);
  tape = std::move(result);
}

/// Moves `count` cells from `first`, a whole number of patterns, into `gap`, which is next to them or new.
void absorb(AbstractState& state, std::optional<Gap>& gap, Word first, Word count, Word period) {
  StateSpace& space = *state.space;
  Memory& tape = state.machine.arrays[space.info.tape];
  if (!gap) gap = Gap{first, {period, Contents{IntervalSet::none(tape.sort.width)}}};
  gap->at = first;
  Valuation valuation(space.arena, state.facts);
  for (Word i = 0; i < count; ++i) {
    Contents& words = gap->pattern[i % period];
    words = join(std::move(words), tight_contents_of(valuation, tape.load(first + i), tape.sort.width));
  }
  space.arena.work += count;
  splice(space, tape, first, count, {});
  state.lose(Loss::tape_folded);
}

/// The cells from `first` to before `end`, rounded down to whole patterns.
Word whole_patterns(Word first, Word end, Word period) { return end > first ? (end - first) / period * period : 0; }

}  // namespace

bool can_fold(const AbstractState& state) {
  const ProgramInfo& info = state.space->info;
  if (info.cursor == ir::no_id) return false;
  const Value cursor = state.machine.values[info.cursor];
  const Memory& tape = state.machine.arrays[info.tape];
  return cursor.is_concrete() && cursor.word < Limits::longest_folded_tape && tape.background.is_concrete() &&
         end_of(tape) < Limits::longest_folded_tape;
}

Word stored_cells(const AbstractState& state) {
  const ProgramInfo& info = state.space->info;
  return end_of(state.machine.arrays[info.tape]);
}

void fold_tape(AbstractState& state, const TapeLayout& layout) {
  StateSpace& space = *state.space;
  Word& position = state.machine.values[space.info.cursor].word;
  const Word stored = stored_cells(state);
  const Word right = state.right_gap ? state.right_gap->at : stored - std::min(stored, layout.period);
  if (const Word count = whole_patterns(position + 1 + layout.window, right, layout.period); count != 0) {
    absorb(state, state.right_gap, right - count, count, layout.period);
  }
  if (const Word count = whole_patterns(layout.left_end + layout.window, position, layout.period); count != 0) {
    absorb(state, state.left_gap, layout.left_end, count, layout.period);
    position -= count;
    if (state.right_gap) state.right_gap->at -= count;
  }
}

std::optional<AbstractState> open_gap(AbstractState& state) {
  StateSpace& space = *state.space;
  if (!state.left_gap && !state.right_gap) return std::nullopt;
  Word& position = state.machine.values[space.info.cursor].word;
  const auto from_cursor = [&](const Gap& gap) { return static_cast<std::int64_t>(gap.at - position); };
  const ProgramInfo::Reach reach = space.info.reach(state.location());
  const bool is_left = state.left_gap && from_cursor(*state.left_gap) > reach.left;
  if (!is_left && !(state.right_gap && from_cursor(*state.right_gap) <= reach.right)) return std::nullopt;

  AbstractState without_gap = state;
  (is_left ? without_gap.left_gap : without_gap.right_gap).reset();
  const Gap& gap = is_left ? *state.left_gap : *state.right_gap;
  std::vector<Value> cells;
  for (const Contents& words : gap.pattern) cells.push_back(some(space.arena, words));
  splice(space, state.machine.arrays[space.info.tape], gap.at, 0, cells);
  if (is_left) position += cells.size();
  if (state.right_gap) state.right_gap->at += cells.size();
  return without_gap;
}

void blur_tape(AbstractState& state) {
  StateSpace& space = *state.space;
  const ProgramInfo& info = space.info;
  if (info.cursor == ir::no_id) return;
  Value& cursor = state.machine.values[info.cursor];
  if (state.left_gap) cursor = space.arena.some(shifted(elided_cells(state), cursor.word));
  state.left_gap.reset();
  state.right_gap.reset();
  Memory& tape = state.machine.arrays[info.tape];
  tape = any_array(space.arena, tape.sort);
}

IntervalSet elided_cells(const AbstractState& state) {
  const ProgramInfo& info = state.space->info;
  if (!state.left_gap) return IntervalSet::exactly(0, ir::word_width);
  // The cursor's bound limits the number too, and a sum that cannot wrap keeps comparisons simple.
  const Word greatest = info.system.variables[info.cursor].greatest;
  const Word most = std::min(greatest, ~state.machine.values[info.cursor].word);
  return IntervalSet::of({{0, most, state.left_gap->pattern.size()}}, ir::word_width);
}

}  // namespace brainscan::domains

#include "checkers/engines/intervals/tape.hpp"

#include "domains/intervals/arithmetic.hpp"
#include "domains/intervals/arrays.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::IntervalSet;
using domains::Memory;
using domains::Value;
using ir::Word;

/// Splicing takes time for each cell.
constexpr Word longest_folded_tape = Word{1} << 12U;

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
void splice(Context& context, Memory& tape, Word first, Word count, std::span<const Value> cells) {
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
    context.arena.work += 8;
  });
  for (Word i = 0; i < cells.size(); ++i) put(first + i, cells[i]);
  tape = std::move(result);
}

/// Moves `count` cells from `first`, a whole number of patterns, into `gap`, which is next to them or new.
void absorb(Context& context, Path& path, std::optional<Gap>& gap, Word first, Word count, Word period) {
  Memory& tape = path.machine.arrays[context.subject.tape];
  if (!gap) gap = Gap{first, {period, IntervalSet::none(tape.sort.width)}};
  gap->at = first;
  domains::Valuation valuation(context.arena, path.facts);
  for (Word i = 0; i < count; ++i) {
    IntervalSet& words = gap->pattern[i % period];
    words = join(words, valuation.tight_set_of(tape.load(first + i), tape.sort.width));
  }
  context.arena.work += count;
  splice(context, tape, first, count, {});
  path.lose(Loss::tape_folded);
}

/// The cells from `first` to before `end`, rounded down to whole patterns.
Word whole_patterns(Word first, Word end, Word period) { return end > first ? (end - first) / period * period : 0; }

}  // namespace

bool can_fold(const Subject& subject, const Path& path) {
  if (subject.cursor == ir::no_id) return false;
  const Value cursor = path.machine.values[subject.cursor];
  const Memory& tape = path.machine.arrays[subject.tape];
  return cursor.is_concrete() && cursor.word < longest_folded_tape && tape.background.is_concrete() &&
         end_of(tape) < longest_folded_tape;
}

Word stored_cells(const Subject& subject, const Path& path) { return end_of(path.machine.arrays[subject.tape]); }

void fold_tape(Context& context, Path& path, const TapeLayout& layout) {
  Word& position = path.machine.values[context.subject.cursor].word;
  const Word stored = stored_cells(context.subject, path);
  const Word right = path.right_gap ? path.right_gap->at : stored - std::min(stored, layout.period);
  if (const Word count = whole_patterns(position + 1 + layout.window, right, layout.period); count != 0) {
    absorb(context, path, path.right_gap, right - count, count, layout.period);
  }
  if (const Word count = whole_patterns(layout.left_end + layout.window, position, layout.period); count != 0) {
    absorb(context, path, path.left_gap, layout.left_end, count, layout.period);
    position -= count;
    if (path.right_gap) path.right_gap->at -= count;
  }
}

std::optional<Path> open_gap(Context& context, Path& path) {
  if (!path.left_gap && !path.right_gap) return std::nullopt;
  Word& position = path.machine.values[context.subject.cursor].word;
  const auto from_cursor = [&](const Gap& gap) { return static_cast<std::int64_t>(gap.at - position); };
  const Subject::Reach reach = context.subject.reach(path.location());
  const bool is_left = path.left_gap && from_cursor(*path.left_gap) > reach.left;
  if (!is_left && !(path.right_gap && from_cursor(*path.right_gap) <= reach.right)) return std::nullopt;

  path.has_forked = true;
  Path without_gap = path;
  (is_left ? without_gap.left_gap : without_gap.right_gap).reset();
  const Gap& gap = is_left ? *path.left_gap : *path.right_gap;
  std::vector<Value> cells;
  for (const IntervalSet& words : gap.pattern) cells.push_back(context.arena.some(words));
  splice(context, path.machine.arrays[context.subject.tape], gap.at, 0, cells);
  if (is_left) position += cells.size();
  if (path.right_gap) path.right_gap->at += cells.size();
  return without_gap;
}

void blur_tape(Context& context, Path& path) {
  const Subject& subject = context.subject;
  if (subject.cursor == ir::no_id) return;
  Value& cursor = path.machine.values[subject.cursor];
  if (path.left_gap) cursor = context.arena.some(shifted(elided_cells(subject, path), cursor.word));
  path.left_gap.reset();
  path.right_gap.reset();
  Memory& tape = path.machine.arrays[subject.tape];
  tape = domains::any_array(context.arena, tape.sort);
}

IntervalSet elided_cells(const Subject& subject, const Path& path) {
  if (!path.left_gap) return IntervalSet::exactly(0, ir::word_width);
  // The cursor's bound limits the number too, and a sum that cannot wrap keeps comparisons simple.
  const Word greatest = subject.system.variables[subject.cursor].greatest;
  const Word most = std::min(greatest, ~path.machine.values[subject.cursor].word);
  return IntervalSet::of({{0, most, path.left_gap->pattern.size()}}, ir::word_width);
}

}  // namespace brainscan::checkers::intervals

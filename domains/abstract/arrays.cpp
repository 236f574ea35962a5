#include "domains/abstract/arrays.hpp"

#include "domains/heap/pointers.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;
using ir::Word;
using Set = IntervalSet;

/// Calls `visit(index, element)` for each of `indexes` that is on a page, and gives their number.
template <class Visit>
Word for_each_paged(Arena& arena, const Memory& memory, const Set& indexes, const Visit& visit) {
  Word count = 0;
  memory.for_each_page(indexes.least(), indexes.greatest(), [&](const Memory::Page& page) {
    const Set on_page = indexes.clamped(page.first, page.first + (Memory::page_size - 1));
    for (const Word index : on_page.words()) visit(index, page.at(index));
    count += on_page.size();
    arena.work += 2 + on_page.size() / 4;
  });
  return count;
}

Value resolved(Valuation& valuation, const Memory& memory, Word index) {
  const Value element = memory.load(index);
  return element == unresolved_element ? some(valuation.arena(), element_at(valuation, memory, index)) : element;
}

/// A balanced tree of choices, so that its depth is the logarithm of the number of `places`.
Term choice_among(Valuation& valuation, const Memory& memory, Term index, std::span<const Word> places) {
  Arena& arena = valuation.arena();
  ++arena.work;
  if (places.size() == 1) return arena.term_of(resolved(valuation, memory, places.front()), memory.sort.width);
  const std::size_t half = places.size() / 2;
  const Term low = choice_among(valuation, memory, index, places.first(half));
  const Term high = choice_among(valuation, memory, index, places.subspan(half));
  return low == high ? low : arena.terms.ite(arena.terms.ult(index, places[half]), low, high);
}

void store_by_choice(Valuation& valuation, Memory& memory, Term index, const Set& places, Value element) {
  Arena& arena = valuation.arena();
  const ir::Width width = memory.sort.width;
  for (const Word place : places.words()) {
    const Term old = arena.term_of(resolved(valuation, memory, place), width);
    const Term choice = arena.terms.ite(arena.terms.eq(index, place), arena.term_of(element, width), old);
    memory.store(place, valuation.shallow(choice));
    arena.work += 2;
  }
}

void store_separately(Valuation& valuation, Memory& memory, const Set& places, const Contents& values) {
  for (const Word place : places.words()) {
    memory.store(place, some(valuation.arena(), join(element_at(valuation, memory, place), values)));
  }
}

/// The elements at `places` leave their pages for a segment, which also takes the new values.
void store_in_segment(Valuation& valuation, Memory& memory, const Set& places, Contents values) {
  Arena& arena = valuation.arena();
  std::vector<Word> absorbed;
  std::vector<Word> words;
  for_each_paged(arena, memory, places, [&](Word index, Value old) {
    if (old == unresolved_element) return;
    absorbed.push_back(index);
    if (old.is_concrete()) return words.push_back(old.word);
    values = join(std::move(values), contents_of(valuation, old, memory.sort.width));
  });
  for (const Word index : absorbed) memory.store(index, unresolved_element);
  const Summary::Segment segment{places, join(std::move(values), {Set::of_words(std::move(words), memory.sort.width)})};
  Summary summary = summary_of(arena, memory);
  if (memory.background == unresolved_element && summary.covers(segment)) return;
  summary.add(segment);
  memory.background = unresolved_element;
  memory.base = arena.keep(std::move(summary));
}

}  // namespace

Memory array_of(Arena& arena, ir::Sort sort, const Contents& values) {
  if (values.words().only_word()) return {sort, {values.numbers.least()}};
  Memory memory(sort, unresolved_element);
  memory.base = arena.keep(Summary(values));
  return memory;
}

Memory any_array(Arena& arena, ir::Sort sort) {
  return is_tracked(sort) ? array_of(arena, sort, {Set::any(sort.width)}) : Memory(sort, unresolved_element);
}

Summary summary_of(const Arena& arena, const Memory& memory) {
  if (memory.background == unresolved_element) return arena.summary(memory.base);
  return Summary({Set::exactly(memory.background.word, memory.sort.width)});
}

Contents element_at(Valuation& valuation, const Memory& memory, Word index) {
  const Value element = memory.load(index);
  if (element != unresolved_element) return contents_of(valuation, element, memory.sort.width);
  return valuation.arena().summary(memory.base).at(Set::exactly(index, memory.sort.index_width));
}

Contents elements_at(Valuation& valuation, const Memory& memory, const Set& indexes) {
  Contents values{Set::none(memory.sort.width)};
  std::vector<Word> words;
  bool has_unresolved = false;
  const Word paged = for_each_paged(valuation.arena(), memory, indexes, [&](Word, Value element) {
    if (element.is_concrete()) {
      if (words.empty() || words.back() != element.word) words.push_back(element.word);
    } else if (element == unresolved_element) {
      has_unresolved = true;
    } else {
      values = join(std::move(values), contents_of(valuation, element, memory.sort.width));
    }
  });
  if (has_unresolved || paged < indexes.size())
    values = join(values, summary_of(valuation.arena(), memory).at(indexes));
  return join(std::move(values), {Set::of_words(std::move(words), memory.sort.width)});
}

Contents all_elements(Valuation& valuation, const Memory& memory) {
  return elements_at(valuation, memory, Set::any(memory.sort.index_width));
}

Value load_element(Valuation& valuation, const Memory& memory, Value index) {
  Arena& arena = valuation.arena();
  if (!is_tracked(memory.sort)) return arena.any(memory.sort.width);
  const Set places = valuation.tight_set_of(index, memory.sort.index_width);
  if (places.is_empty()) return {};
  if (places.only_word()) return resolved(valuation, memory, places.least());
  if (arena.blocks && memory.sort.width == ir::word_width) {
    // Each later access would go through every case of a choice among addresses.
    if (const Contents contents = elements_at(valuation, memory, places); !contents.offsets.empty())
      return some(arena, contents);
  }
  if (arena.is_relational() && places.size() <= Limits::most_exact_loads && memory.has_pages()) {
    return valuation.shallow(choice_among(valuation, memory, index.shadow, places.words()));
  }
  return some(arena, elements_at(valuation, memory, places));
}

void store_element(Valuation& valuation, Memory& memory, Value index, Value element) {
  Arena& arena = valuation.arena();
  if (!is_tracked(memory.sort)) {
    memory = any_array(arena, memory.sort);
    return;
  }
  const Set places = valuation.tight_set_of(index, memory.sort.index_width);
  if (places.is_empty()) return;
  if (places.only_word()) return memory.store(places.least(), element);
  const bool is_detailed = arena.is_relational() && memory.background.is_concrete();
  if (is_detailed && places.size() <= arena.most_exact_stores)
    return store_by_choice(valuation, memory, index.shadow, places, element);
  store_weakly(valuation, memory, places, element);
}

void store_weakly(Valuation& valuation, Memory& memory, const Set& places, Value element) {
  if (places.is_empty()) return;
  const Contents values = tight_contents_of(valuation, element, memory.sort.width);
  // A segment always holds the background too, which only matters if these elements have lost it.
  const auto has_lost_background = [&] {
    return !join(values, elements_at(valuation, memory, places))
                .covers(summary_of(valuation.arena(), memory).everywhere());
  };
  if (places.only_word() ||
      (valuation.arena().is_relational() && places.size() <= Limits::most_separate_stores && has_lost_background()))
    return store_separately(valuation, memory, places, values);
  store_in_segment(valuation, memory, places, values);
}

}  // namespace brainscan::domains

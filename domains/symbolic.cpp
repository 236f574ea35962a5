#include "domains/symbolic.hpp"

#include <algorithm>

#include "ir/stores.hpp"

namespace brainscan::domains {

using ir::Op;
using ir::Term;
using ir::Width;
using ir::Word;

namespace {

constexpr Value unresolved{0, Memory::unresolved};
/// A store to more places than this makes one array term instead of a choice for each place.
constexpr std::size_t most_store_targets = 128;
/// A load through more stores than this is left to the solver, which looks only at those that matter.
constexpr std::size_t most_stores_to_look_through = 64;

}  // namespace

Value Symbolic::apply(const ir::Operation& operation, Value a, Value b, Value c) {
  const Term first = term_of(a, operation.operand_width);
  if (operation.op == Op::ite) return choose(first, b, c, operation.width);
  if (operation.op > Op::concat) return value_of(terms_.apply(operation, first));
  const Width second_width =
      operation.op == Op::concat ? operation.width - operation.operand_width : operation.operand_width;
  return value_of(terms_.apply(operation, first, term_of(b, second_width)));
}

Value Symbolic::choose(Term condition, Value then, Value otherwise, Width width) {
  if (then == otherwise) return then;
  const Term then_term = term_of(then, width);
  return value_of(terms_.ite(condition, then_term, term_of(otherwise, width)));
}

Value Symbolic::add_steps(Value a, Value b) {
  const Term first = term_of(a, ir::word_width);
  return value_of(terms_.add_steps(first, term_of(b, ir::word_width)));
}

Memory Symbolic::fill(ir::Sort sort, Value element) {
  if (sort.index_width <= ir::word_width) return {sort, element};
  return memory_of(terms_.fill(term_of(element, sort.width), sort.index_width));
}

Memory Symbolic::memory_of(Term array) const {
  Memory memory{terms_.sort(array), unresolved};
  memory.base = array;
  return memory;
}

Term Symbolic::term_of(const Memory& memory) {
  Term array = below_pages(memory);
  for (const auto& [index, element] : elements_within(memory, {})) {
    const Term at = terms_.constant(index, memory.sort.index_width);
    array = terms_.write(array, at, term_of(element, memory.sort.width));
  }
  return array;
}

Value Symbolic::equal(const Memory& a, const Memory& b) {
  const Term first = term_of(a);
  return value_of(terms_.eq(first, term_of(b)));
}

Term Symbolic::below_pages(const Memory& memory) {
  return memory.base ? memory.base
                     : terms_.fill(term_of(memory.background, memory.sort.width), memory.sort.index_width);
}

Term Symbolic::below_pages(const Memory& memory, Term index) {
  return memory.base ? read_through_writes(memory.base, index) : term_of(memory.background, memory.sort.width);
}

/// Writing the choices out keeps array terms from the tables and the solver.
Term Symbolic::read_through_writes(Term array, Term index) {
  const Term whole = terms_.read(array, index);
  if (terms_[whole].op != Op::read || terms_[whole].args[1] != index) return whole;
  const ir::StoreChain chain{terms_, terms_[whole].args[0]};
  if (chain.stores.size() > most_stores_to_look_through) return whole;
  Term element = terms_.read(chain.base, index);
  for (const ir::Store& store : chain.stores)
    element = terms_.ite(terms_.eq(store.index, index), store.element, element);
  return element;
}

Value Symbolic::element_at(const Memory& memory, Word index) {
  const Value element = memory.load(index);
  return element == unresolved ? value_of(below_pages(memory, terms_.constant(index, memory.sort.index_width)))
                               : element;
}

std::vector<Symbolic::Element> Symbolic::elements_within(const Memory& memory, Term index) const {
  if (!memory.has_pages()) return {};
  const ir::Bounds bounds = index ? terms_.bounds(index) : ir::Bounds::any(memory.sort.index_width);
  std::vector<Element> elements;
  memory.for_each_page(bounds.least(), bounds.greatest(), [&](const Memory::Page& page) {
    for (Word offset = 0; offset < Memory::page_size; ++offset) {
      const Word at = page.first + offset;
      if (page.at(at) != memory.background && at <= ir::all_ones(bounds.width) && bounds.contains(at))
        elements.emplace_back(at, page.at(at));
    }
  });
  return elements;
}

/// Neighbours with equal contents share one comparison, so a table of long runs stays small.
Term Symbolic::select(Term index, const std::vector<Element>& elements, Term otherwise) {
  for (auto first = elements.begin(); first != elements.end();) {
    auto last = first;
    while (last + 1 != elements.end() && last[1].first == last->first + 1 && last[1].second == first->second) ++last;
    const Term distance = terms_.binary(Op::sub, index, first->first);
    const Term is_selected = terms_.ule(distance, terms_.constant(last->first - first->first, terms_.width(index)));
    otherwise = terms_.ite(is_selected, term_of(first->second, terms_.width(otherwise)), otherwise);
    first = last + 1;
  }
  return otherwise;
}

Value Symbolic::load(const Memory& memory, Value index) {
  if (index.is_concrete()) return element_at(memory, index.word);
  const std::vector<Word> targets = possible_words(index.shadow);
  if (targets.empty() || (memory.base && targets.size() > 1)) {
    return value_of(select(index.shadow, elements_within(memory, index.shadow), below_pages(memory, index.shadow)));
  }
  std::vector<Element> elements;
  elements.reserve(targets.size());
  for (const Word target : targets) elements.emplace_back(target, element_at(memory, target));
  const Value last = elements.back().second;
  std::erase_if(elements, [&](const Element& element) { return element.second == last; });
  return value_of(select(index.shadow, elements, term_of(last, memory.sort.width)));
}

void Symbolic::store(Memory& memory, Value index, Value element) {
  const Width width = memory.sort.width;
  const std::vector<Word> targets = possible_words(index.shadow);
  if (!targets.empty() && targets.size() <= most_store_targets) {
    for (const Word target : targets) {
      const Value before = element_at(memory, target);
      memory.store(target, choose(terms_.eq(index.shadow, target), element, before, width));
    }
    return;
  }
  move_background_to_base(memory);
  for (const auto& [target, before] : elements_within(memory, index.shadow)) {
    memory.store(target, choose(terms_.eq(index.shadow, target), element, before, width));
  }
  memory.base = terms_.write(memory.base, index.shadow, term_of(element, width));
}

void Symbolic::move_background_to_base(Memory& memory) {
  if (memory.base) return;
  Memory moved = memory_of(below_pages(memory));
  for (const auto& [index, element] : elements_within(memory, {})) moved.store(index, element);
  memory = std::move(moved);
}

Memory Symbolic::choose(Value condition, const Memory& then, const Memory& otherwise) {
  const Term selector = term_of(condition, 1);
  if (then.background != otherwise.background) {
    Memory first = then;
    Memory second = otherwise;
    move_background_to_base(first);
    move_background_to_base(second);
    return choose(condition, first, second);
  }
  Memory merged = otherwise;
  if (merged.base) merged.base = terms_.ite(selector, then.base, otherwise.base);
  then.for_each_difference(otherwise, [&](Word index, Value) {
    const Value if_then = element_at(then, index);
    merged.store(index, choose(selector, if_then, element_at(otherwise, index), then.sort.width));
  });
  return merged;
}

}  // namespace brainscan::domains

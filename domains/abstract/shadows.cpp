#include "domains/abstract/shadows.hpp"

#include <bit>

#include "domains/abstract/arrays.hpp"
#include "domains/heap/pointers.hpp"
#include "domains/intervals/arithmetic.hpp"

namespace brainscan::domains {
namespace {

using ir::Op;
using ir::Term;

std::array<Term, 3> operand_terms(Arena& arena, const ir::Operation& operation, Value a, Value b, Value c) {
  const ir::Width first = operation.operand_width;
  if (operation.op == Op::ite) {
    return {arena.term_of(a, 1), arena.term_of(b, operation.width), arena.term_of(c, operation.width)};
  }
  if (has_one_operand(operation.op)) return {arena.term_of(a, first)};
  return {arena.term_of(a, first), arena.term_of(b, operation.op == Op::concat ? operation.width - first : first)};
}

}  // namespace

Value AbstractShadows::settled(Value condition) {
  const std::optional word = valuation.set_of(condition, 1).only_word();
  return word ? Value{*word} : condition;
}

Value AbstractShadows::apply(const ir::Operation& operation, Value a, Value b, Value c) {
  Arena& arena = valuation.arena();
  ++arena.work;
  if (operation.op == Op::ite) {
    a = settled(a);
    if (a.is_concrete()) return a.word != 0 ? b : c;
  }
  if (std::max(operation.width, operation.operand_width) > ir::word_width) return apply_wide(operation, a, b, c);
  const auto [x, y, z] = operand_terms(arena, operation, a, b, c);
  if (const auto result = arena.blocks ? apply_to_pointer(valuation, operation, x, y) : std::nullopt) return *result;
  if (ir::is_comparison(operation.op)) return compare(operation, x, y);
  if (operation.op == Op::bit_and && b.is_concrete()) {
    // Rounding down is a subtraction if the low bits are known, and sums keep their relations.
    const ir::Word unit = -b.word & ir::all_ones(operation.width);
    const IntervalSet words = std::has_single_bit(unit) ? valuation.set_of(x) : IntervalSet{};
    if (!words.is_empty() && words.stride() % unit == 0)
      return valuation.shallow(arena.terms.add(x, -(words.least() % unit)));
  }
  return valuation.shallow(arena.terms.apply(operation, x, y, z));
}

Value AbstractShadows::compare(const ir::Operation& operation, Term a, Term b) {
  Arena& arena = valuation.arena();
  for (const auto& [subject, bound] : {std::pair{a, b}, std::pair{b, a}}) {
    if (arena.terms.is_constant(subject)) continue;
    const IntervalSet bounds = valuation.set_of(bound);
    if (!bounds.is_empty()) arena.add_threshold(subject, subject == a ? bounds.greatest() : bounds.least());
  }
  return settled(valuation.shallow(arena.terms.apply(operation, a, b)));
}

/// Wide values are constants or unknown.
Value AbstractShadows::apply_wide(const ir::Operation& operation, Value a, Value b, Value c) {
  Arena& arena = valuation.arena();
  const auto [x, y, z] = operand_terms(arena, operation, a, b, c);
  const auto is_known = [&](Term term) { return !term || arena.terms.is_constant(term); };
  if (!is_known(x) || !is_known(y) || !is_known(z)) return arena.any(operation.width);
  arena.work += std::max(operation.width, operation.operand_width) / 8;
  return arena.value_of(arena.terms.apply(operation, x, y, z));
}

Value AbstractShadows::constant(const ir::Terms& terms, Term wide) {
  return {0, valuation.arena().terms.constant(terms.bits(wide))};
}

Value AbstractShadows::stored_index(Value index) const {
  if (!elided || !index.shadow) return index;
  const auto [base, offset] = valuation.arena().terms.displaced(index.shadow);
  return base == elided ? Value{offset} : index;
}

bool AbstractShadows::is_divided(const Memory& memory) const {
  return valuation.arena().blocks && valuation.arena().blocks->divides(memory.sort);
}

bool AbstractShadows::is_in_place(const Memory& memory, ir::Word index) const {
  const std::optional<Blocks>& blocks = valuation.arena().blocks;
  return !is_divided(memory) || blocks->is_static(index >> (memory.sort.index_width - blocks->bits));
}

Value AbstractShadows::load(const Memory& memory, Value index) {
  if (is_divided(memory)) return load_from_blocks(valuation, memory, index);
  return load_element(valuation, memory, stored_index(index));
}

void AbstractShadows::store(Memory& memory, Value index, Value element) {
  if (is_divided(memory)) return store_to_blocks(valuation, memory, index, element);
  store_element(valuation, memory, stored_index(index), element);
}

Memory AbstractShadows::fill(ir::Sort sort, Value element) {
  if (!is_tracked(sort)) return any_array(valuation.arena(), sort);
  return array_of(valuation.arena(), sort, contents_of(valuation, element, sort.width));
}

Memory AbstractShadows::choose(Value condition, const Memory& then, const Memory& otherwise) {
  condition = settled(condition);
  if (condition.is_concrete()) return condition.word != 0 ? then : otherwise;
  if (!is_tracked(then.sort)) return any_array(valuation.arena(), then.sort);
  return array_of(valuation.arena(), then.sort,
                  join(all_elements(valuation, then), all_elements(valuation, otherwise)));
}

Value AbstractShadows::equal(const Memory& /*a*/, const Memory& /*b*/) { return valuation.arena().any(1); }

Value AbstractShadows::add_steps(Value a, Value b) {
  const auto most = [&](Value steps) {
    const IntervalSet set = valuation.set_of(steps, ir::word_width);
    return set.is_empty() ? 0 : std::min(set.greatest(), ir::most_steps);
  };
  return {std::min(most(a) + most(b), ir::most_steps)};
}

}  // namespace brainscan::domains

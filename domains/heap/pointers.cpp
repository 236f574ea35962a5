#include "domains/heap/pointers.hpp"

#include <bit>

#include "domains/abstract/arrays.hpp"
#include "ir/linear.hpp"

namespace brainscan::domains {
namespace {

using ir::Op;
using ir::Term;
using ir::Word;

/// Adds the cases of `linear` where `condition` holds.
void add_cases(Valuation& valuation, ir::Linear linear, Term condition, std::vector<PointerCase>& cases) {
  Arena& arena = valuation.arena();
  ir::Terms& terms = arena.terms;
  arena.work += 4;
  const auto found =
      std::ranges::find_if(linear.parts(), [&](const auto& part) { return arena.holds_block(part.first); });
  if (found == linear.parts().end() || cases.size() >= Limits::most_pointer_cases)
    return cases.push_back({.condition = condition, .rest = linear.to_term(terms)});
  const auto [part, factor] = *found;
  const ir::Node node = terms[part];
  const Term number = node.op == Op::slice && node.value == 0 ? node.args[0] : part;
  const bool is_number = arena.blocks->names.contains(number) && std::has_single_bit(factor);
  if (!is_number && node.op != Op::ite) return cases.push_back({.condition = condition, .rest = linear.to_term(terms)});
  linear.add(part, -factor);
  if (is_number)
    return cases.push_back({condition, number, static_cast<unsigned>(std::countr_zero(factor)), linear.to_term(terms)});
  const IntervalSet outcomes = valuation.set_of(node.args[0]);
  for (const Word holds : outcomes.words()) {
    ir::Linear chosen = linear;
    chosen.add(ir::Linear(terms, node.args[holds != 0 ? 1 : 2]), factor);
    const Term here = outcomes.only_word() ? ir::Terms::yes : terms.eq(node.args[0], holds);
    add_cases(valuation, chosen, terms.bit_and(condition, here), cases);
  }
}

/// The block that a case is an address in, or an index of. The number must fill the word's upper bits.
std::optional<BlockName> block_of(const Arena& arena, const PointerCase& one, ir::Width width) {
  if (!one.number || one.shift + arena.blocks->bits != width) return std::nullopt;
  return arena.blocks->names.at(one.number);
}

Term whole(ir::Terms& terms, const PointerCase& one) {
  if (!one.number) return one.rest;
  return terms.add(terms.binary(Op::mul, terms.resize(one.number, terms.width(one.rest)), Word{1} << one.shift),
                   one.rest);
}

/// The term that is `result(case)` in each case.
template <class Result>
Value by_cases(Valuation& valuation, std::span<const PointerCase> cases, const Result& result) {
  Term all;
  for (const PointerCase& one : cases) {
    const Term own = result(one);
    all = all ? valuation.arena().terms.ite(one.condition, own, all) : own;
  }
  // Only a state that stands for no run has no case.
  return all ? valuation.shallow(all) : Value{};
}

/// Where an array keeps what a case's index selects.
struct Place {
  Value index;
  bool is_summary = false;
};

/// Gives nothing if that may be in a block that the index does not name.
std::optional<Place> place_of(Valuation& valuation, const PointerCase& one, ir::Width width) {
  Arena& arena = valuation.arena();
  const Blocks& blocks = *arena.blocks;
  const unsigned shift = width - blocks.bits;
  const std::optional block = block_of(arena, one, width);
  const Value index = arena.value_of(block ? one.rest : whole(arena.terms, one));
  const IntervalSet indexes = valuation.tight_set_of(index, width);
  if (indexes.is_empty()) return Place{index};
  const Word least = indexes.least() >> shift;
  const Word greatest = indexes.greatest() >> shift;
  if (least / blocks.tag_unit != greatest / blocks.tag_unit) return std::nullopt;
  if (!block) return blocks.is_static(greatest) ? std::optional{Place{index}} : std::nullopt;
  // Unused blocks get no segment, so that their pages tell which of them have been written.
  if (greatest % blocks.tag_unit >= blocks.count(*block) || (*block == Blocks::unused && !indexes.only_word()))
    return std::nullopt;
  return Place{arena.value_of(arena.terms.add(one.rest, blocks.place_of(*block) << shift)),
               block->age == BlockName::Age::many};
}

}  // namespace

std::vector<PointerCase> cases_of(Valuation& valuation, Term term) {
  std::vector<PointerCase> cases;
  if (valuation.arena().holds_block(term)) {
    add_cases(valuation, {valuation.arena().terms, term}, ir::Terms::yes, cases);
  } else {
    cases.push_back({.rest = term});
  }
  return cases;
}

Contents contents_of(Valuation& valuation, Value value, ir::Width width) {
  Arena& arena = valuation.arena();
  if (!holds_block(arena, value) || width != ir::word_width) return {valuation.set_of(value, width)};
  Contents contents{IntervalSet::none(width)};
  for (const PointerCase& one : cases_of(valuation, value.shadow)) {
    if (const std::optional block = block_of(arena, one, width)) {
      contents.add(*block, valuation.set_of(one.rest));
    } else {
      contents.numbers = join(contents.numbers, valuation.set_of(whole(arena.terms, one)));
    }
  }
  return contents;
}

Term some_number(Arena& arena, BlockName name) {
  const Term number = arena.some(IntervalSet::between(arena.blocks->first, arena.blocks->last, ir::word_width)).shadow;
  arena.blocks->names[number] = name;
  return number;
}

Value address(Arena& arena, Term number, Value offset) {
  return {0, whole(arena.terms, {ir::Terms::yes, number, ir::word_width - arena.blocks->bits,
                                 arena.term_of(offset, ir::word_width)})};
}

Value some(Arena& arena, const Contents& contents) {
  if (contents.offsets.empty()) return arena.some(contents.numbers);
  Term all;
  const auto add = [&](Value one) {
    const Term own = arena.term_of(one, ir::word_width);
    all = all ? arena.terms.ite(arena.any(1).shadow, own, all) : own;
  };
  for (const auto& [block, offsets] : contents.offsets)
    add(address(arena, some_number(arena, block), arena.some(offsets)));
  // Outermost, so that a test for null decides one choice.
  if (!contents.numbers.is_empty()) add(arena.some(contents.numbers));
  return {0, all};
}

std::optional<Target> only_target(Valuation& valuation, Value value, ir::Width width) {
  Arena& arena = valuation.arena();
  if (!holds_block(arena, value)) return Target{.offset = value};
  const std::vector<PointerCase> cases = cases_of(valuation, value.shadow);
  if (cases.size() != 1 || width != ir::word_width || arena.holds_block(cases[0].rest)) return std::nullopt;
  const std::optional block = block_of(arena, cases[0], width);
  if (!block && cases[0].number) return std::nullopt;
  return Target{block, cases[0].number, arena.value_of(cases[0].rest)};
}

std::optional<Value> apply_to_pointer(Valuation& valuation, const ir::Operation& operation, Term a, Term b) {
  Arena& arena = valuation.arena();
  ir::Terms& terms = arena.terms;
  if (!arena.holds_block(a)) return std::nullopt;
  if (operation.op == Op::ult) {
    const std::optional x = only_target(valuation, {0, a}, operation.operand_width);
    const std::optional y = only_target(valuation, arena.value_of(b), operation.operand_width);
    if (!x || !y || !x->block || x->number != y->number) return std::nullopt;
    const Word room = ~(arena.blocks->last << (ir::word_width - arena.blocks->bits));
    const auto wraps = [&](Value offset) { return valuation.tight_set_of(offset, ir::word_width).greatest() > room; };
    if (wraps(x->offset) || wraps(y->offset)) return std::nullopt;
    return arena.value_of(
        terms.ult(arena.term_of(x->offset, ir::word_width), arena.term_of(y->offset, ir::word_width)));
  }
  if (operation.op != Op::slice && !(operation.op == Op::bit_and && terms.is_constant(b))) return std::nullopt;
  // The lowest `shift` bits of the number's multiple are zero, so nothing carries out of them.
  return by_cases(valuation, cases_of(valuation, a), [&](const PointerCase& one) {
    const Word low_bits = ir::all_ones(one.shift);
    const bool is_low =
        operation.op == Op::slice ? operation.low_bit + operation.width <= one.shift : terms[b].value <= low_bits;
    const bool is_high = operation.op == Op::slice ? operation.low_bit <= one.shift
                                                   : (terms[b].value | low_bits) == ir::all_ones(operation.width);
    if (!one.number || is_low) return terms.apply(operation, one.rest, b);
    if (is_high)
      return whole(terms,
                   {ir::Terms::yes, one.number, one.shift - operation.low_bit, terms.apply(operation, one.rest, b)});
    return terms.apply(operation, whole(terms, one), b);
  });
}

Value load_from_blocks(Valuation& valuation, const Memory& memory, Value index) {
  Arena& arena = valuation.arena();
  const ir::Width width = memory.sort.width;
  const ir::Width index_width = memory.sort.index_width;
  return by_cases(valuation, cases_of(valuation, arena.term_of(index, index_width)), [&](const PointerCase& one) {
    const std::optional place = place_of(valuation, one, index_width);
    if (!place) return arena.any(width).shadow;
    // A summary's own term must not get out, or a guard on the loaded word would narrow it for all its blocks.
    const Value element =
        place->is_summary
            ? some(arena, elements_at(valuation, memory, valuation.tight_set_of(place->index, index_width)))
            : load_element(valuation, memory, place->index);
    return arena.term_of(element, width);
  });
}

void store_to_blocks(Valuation& valuation, Memory& memory, Value index, Value element) {
  Arena& arena = valuation.arena();
  const std::vector<PointerCase> cases = cases_of(valuation, arena.term_of(index, memory.sort.index_width));
  for (const PointerCase& one : cases) {
    const std::optional place = place_of(valuation, one, memory.sort.index_width);
    if (!place) {
      memory = any_array(arena, memory.sort);
    } else if (place->is_summary || cases.size() > 1) {
      store_weakly(valuation, memory, valuation.tight_set_of(place->index, memory.sort.index_width), element);
    } else {
      store_element(valuation, memory, place->index, element);
    }
  }
}

}  // namespace brainscan::domains

// The join and the widening of abstract states. Each slot that differs gets a new leaf for the union of its sets,
// unless it is the same combination of other slots in both states.
#include "domains/abstract/arrays.hpp"
#include "domains/abstract/equalities.hpp"
#include "domains/abstract/slots.hpp"
#include "domains/heap/pointers.hpp"
#include "domains/intervals/arithmetic.hpp"
#include "domains/octagons/pack.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;
using ir::Word;

/// Slots that moved by a small constant come first, so that those which moved further are multiples of them.
Word relating_order(const ir::Terms& terms, const SlotPair& pair) {
  if (pair.first == pair.second) return 0;
  if (pair.width > ir::word_width || pair.first == unresolved_element || pair.second == unresolved_element)
    return ~Word{0};
  const auto split = [&](Value value) {
    return value.shadow ? terms.displaced(value.shadow) : ir::Displaced{{}, value.word};
  };
  const ir::Displaced a = split(pair.first);
  const ir::Displaced b = split(pair.second);
  const Word mask = ir::all_ones(pair.width);
  const Word change = std::min({(a.offset - b.offset) & mask, (b.offset - a.offset) & mask, Word{1} << 32U});
  const auto is_compound = [&](Term base) { return base && terms[base].op != ir::Op::variable; };
  return 1 + change + (is_compound(a.base) || is_compound(b.base) ? Word{1} << 33U : 0);
}

bool is_bounded_by_operator(const ir::Terms& terms, Term term) {
  const ir::Op op = terms[terms.displaced(term).base].op;
  return op == ir::Op::urem || op == ir::Op::bit_and || op == ir::Op::zext;
}

class Merger {
 public:
  /// Without `widening`, it joins.
  Merger(const AbstractState& old, const AbstractState& next, const Widening* widening)
      : space_(*old.space),
        arena_(space_.arena),
        old_(old),
        next_(next),
        widening_(widening),
        flattens_(widening != nullptr && widening->round >= Limits::widenings_with_relations),
        in_old_(arena_, old.facts),
        in_next_(arena_, next.facts),
        result_(old) {}

  AbstractState merge() && {
    arena_.work += 10;
    result_.was_widened = false;
    result_.has_input_ended = old_.has_input_ended && next_.has_input_ended;

    result_.machine.steps = std::max(old_.machine.steps, next_.machine.steps);
    result_.machine.more_steps.word = std::max(old_.machine.more_steps.word, next_.machine.more_steps.word);
    if (next_.loss > old_.loss) std::tie(result_.loss, result_.lost_at) = std::tie(next_.loss, next_.lost_at);
    result_.blocks.insert(next_.blocks.begin(), next_.blocks.end());
    merge_gap(result_.left_gap, next_.left_gap);
    merge_gap(result_.right_gap, next_.right_gap);
    for (std::size_t i = 0; i < result_.machine.arrays.size(); ++i) {
      merge_summary(result_.machine.arrays[i], next_.machine.arrays[i]);
    }
    merge_facts();
    merge_slots();
    forget_stale_facts(result_);
    result_.lose(result_.was_widened ? Loss::widened : Loss::joined);
    return std::move(result_);
  }

 private:
  void merge_gap(std::optional<Gap>& gap, const std::optional<Gap>& other) {
    for (std::size_t i = 0; gap && i < gap->pattern.size(); ++i) {
      gap->pattern[i] = grow(gap->pattern[i], other->pattern[i]);
    }
  }

  void merge_summary(Memory& memory, const Memory& other) {
    if (!is_tracked(memory.sort) || (memory.background == other.background && memory.base == other.base)) return;
    if (memory.background.is_concrete() && memory.background == other.background) return;
    Summary summary = summary_of(arena_, memory);
    summary.add(summary_of(arena_, other), widening_ != nullptr);
    memory.background = unresolved_element;
    memory.base = arena_.keep(std::move(summary));
  }

  IntervalSet grow(const IntervalSet& old, const IntervalSet& next, std::span<const Word> thresholds,
                   const IntervalSet* limit = nullptr) {
    IntervalSet joined = arena_.domain.join(old, next);
    arena_.work += 2 + joined.range_count();
    // One word that becomes two shows no trend yet.
    if (widening_ == nullptr || old.only_word() || joined == old) return joined;
    boost::container::small_vector<Word, 64> stops;
    if (widening_->round < Limits::widenings_with_thresholds) {
      for (const Word threshold : thresholds) {
        for (const Word near : {threshold - 1, threshold, threshold + 1})
          stops.push_back(near & ir::all_ones(old.width()));
      }
    }
    if (space_.info.has_signed_words)
      stops.insert(stops.end(), {ir::sign_bit(old.width()) - 1, ir::sign_bit(old.width())});
    IntervalSet wider = arena_.domain.widen(old, joined, {stops.data(), stops.size()});
    if (limit != nullptr && limit->covers(joined)) wider = meet(wider, *limit);
    result_.was_widened = result_.was_widened || wider != joined;
    return wider;
  }

  Contents grow(const Contents& old, const Contents& next) {
    Contents both = widening_ != nullptr && !old.offsets.empty() ? widen(old, next) : join(old, next);
    both.numbers = grow(old.numbers, next.numbers, {});
    return both;
  }

  void merge_facts() {
    result_.facts = {};
    for (const auto& fact : old_.facts) {
      const auto& [term, set] = fact;
      const auto other = next_.facts.find(term);
      if (!flattens_ && other != next_.facts.end() && set.covers(other->second)) {
        result_.facts.insert(result_.facts.end(), fact);
        continue;
      }
      space_.history.note_fact(result_.history, fact);
      if (flattens_) continue;
      const auto thresholds = arena_.thresholds(term);
      IntervalSet both = grow(set, in_next_.set_of(term), thresholds);
      const bool is_leaf = arena_.is_leaf(term);
      if (is_leaf ? both.covers(arena_.declared_set(term)) : both.is_any()) continue;
      if (is_leaf) both = meet(both, arena_.declared_set(term));
      result_.facts.emplace_hint(result_.facts.end(), term, std::move(both));
    }
  }

  void merge_slots() {
    std::vector<SlotPair> pairs = pair_slots(space_, old_.machine, next_.machine);
    if (arena_.blocks) take_addresses_apart(pairs);
    const bool relates = arena_.is_relational() && !flattens_ && pairs.size() <= Limits::most_related_slots;
    if (relates)
      std::ranges::stable_sort(pairs, {}, [&](const SlotPair& pair) { return relating_order(arena_.terms, pair); });
    for (const SlotPair& pair : pairs) {
      if (pair.width > ir::word_width) {
        if (pair.first != pair.second) set(result_.machine, pair.slot, arena_.any(pair.width));
      } else if (pair.first == unresolved_element || pair.second == unresolved_element) {
        merge_unresolved(pair);
      } else if (relates) {
        merge_related(pair);
      } else if (pair.first != pair.second || flattens_) {
        put(pair, arena_.some(set_for(pair)));
      }
    }
    if (relates && arena_.relations == Relations::octagons) merge_octagons(pairs);
    for (const auto& [slot, number] : numbers_)
      set(result_.machine, slot, address(arena_, number, get(result_.machine, slot)));
  }

  /// Where both states have an address in one block, their offsets take the place of the words, to be merged like any
  /// numbers. Other addresses, and the elements of summary blocks, are merged here, and related to nothing.
  void take_addresses_apart(std::vector<SlotPair>& pairs) {
    std::vector<SlotPair> numbers;
    for (SlotPair pair : pairs) {
      const bool is_summary = !pair.slot.is_scalar() &&
                              arena_.blocks->is_summary(old_.machine.arrays[pair.slot.array].sort, pair.slot.index);
      const bool is_unresolved = pair.first == unresolved_element || pair.second == unresolved_element;
      if (!is_unresolved && (is_summary || holds_block(arena_, pair.first) || holds_block(arena_, pair.second))) {
        const std::optional old = only_target(in_old_, pair.first, pair.width);
        const std::optional next = only_target(in_next_, pair.second, pair.width);
        if (is_summary || !old || !next || old->block != next->block) {
          set(result_.machine, pair.slot, some(arena_, contents_for(pair)));
          continue;
        }
        if (old->block) numbers_.emplace_back(pair.slot, old->number);
        std::tie(pair.first, pair.second) = std::pair{old->offset, next->offset};
        set(result_.machine, pair.slot, pair.first);
        if (pair.first == pair.second && pair.first.is_concrete()) continue;
      }
      numbers.push_back(pair);
    }
    pairs = std::move(numbers);
  }

  void merge_octagons(std::span<const SlotPair> pairs) {
    std::vector<PackCandidate> candidates;
    std::size_t elements = 0;
    for (const SlotPair& pair : pairs) {
      const Value joined = get(result_.machine, pair.slot);
      const bool is_word = pair.width > 1 && pair.width <= ir::word_width;
      if (!is_word || !joined.shadow || pair.first == unresolved_element || pair.second == unresolved_element) continue;
      const ir::Variable& variable = space_.info.variable_of(pair.slot.array, pair.slot.index);
      if (variable.is_key) continue;
      // Variables that have changed come first, then sizes of blocks, other variables, and other elements.
      const int rank = pair.slot.is_scalar() ? (pair.first != pair.second ? 0 : 2) : variable.is_hidden ? 1 : 3;
      if (rank == 3 && arena_.blocks && ++elements > Limits::most_elements_in_a_pack) continue;
      candidates.push_back({joined.shadow, arena_.term_of(pair.first, pair.width),
                            arena_.term_of(pair.second, pair.width), rank,
                            variable.notation == ir::Notation::signed_number});
    }
    Valuation in_joined(arena_, result_.facts);
    result_.facts.pack = join_packs(std::move(candidates), in_old_, in_next_, in_joined, widening_ != nullptr);
  }

  Contents contents_for(const SlotPair& pair) {
    return grow(contents_at(in_old_, old_.machine, pair.slot, pair.width),
                contents_at(in_next_, next_.machine, pair.slot, pair.width));
  }

  void merge_unresolved(const SlotPair& pair) {
    const Memory& memory = result_.machine.arrays[pair.slot.array];
    const Contents words = contents_for(pair);
    const IntervalSet index = IntervalSet::exactly(pair.slot.index, memory.sort.index_width);
    const bool is_summarised = arena_.summary(memory.base).at(index).covers(words);
    set(result_.machine, pair.slot, is_summarised ? unresolved_element : some(arena_, words));
  }

  void merge_related(const SlotPair& pair) {
    ir::Terms& terms = arena_.terms;
    auto row = equalities_.reduce({terms, arena_.term_of(pair.first, pair.width)},
                                  {terms, arena_.term_of(pair.second, pair.width)});
    arena_.work += 4;
    if (pair.first == pair.second) {
      if (!row.is_explained()) equalities_.add(std::move(row), pair.first.shadow);
      return;
    }
    const IntervalSet words = set_for(pair);
    if (row.is_explained() && words.size() > 1) {
      const Term term = row.joined.to_term(terms);
      if (!terms.is_constant(term) && arena_.depth(term) <= Limits::deepest_term) {
        confine(term, words);
        return put(pair, {0, term});
      }
    }
    const Value leaf = arena_.some(words);
    if (leaf.shadow && !row.is_explained()) equalities_.add(std::move(row), leaf.shadow);
    put(pair, leaf);
  }

  /// A slot that is a combination of others keeps its own set, so that a relation never costs precision.
  void confine(Term term, const IntervalSet& words) {
    const auto [base, offset] = arena_.terms.displaced(term);
    Valuation valuation(arena_, std::move(result_.facts));
    const IntervalSet known = valuation.set_of(base);
    result_.facts = valuation.exchange({});
    const IntervalSet both = meet(known, shifted(words, -offset));
    if (!both.is_empty() && !both.covers(known)) result_.facts[base] = both;
  }

  Arena::Thresholds thresholds_of(const SlotPair& pair) const {
    Arena::Thresholds all;
    // What the first value was compared with says more: the second is often that value, moved on by one round.
    for (const Value value : {pair.first, pair.second}) {
      if (!value.shadow || value == unresolved_element) continue;
      if (!all.empty() && arena_.terms.displaced(value.shadow).base == arena_.terms.displaced(pair.first.shadow).base)
        break;
      for (const Word threshold : arena_.thresholds(value.shadow)) all.push_back(threshold);
    }
    // A constant that is assigned, or the bound of a remainder, is where a set is likely to end.
    const bool is_second_new = pair.second.is_concrete() && (pair.first.shadow || widening_ == nullptr);
    if (is_second_new) all.push_back(pair.second.word);
    if (pair.first.is_concrete() && widening_ == nullptr) all.push_back(pair.first.word);
    for (const Value value : {pair.first, pair.second}) {
      if (value.shadow && value != unresolved_element && is_bounded_by_operator(arena_.terms, value.shadow)) {
        all.push_back(arena_.terms.bounds(value.shadow).greatest());
      }
    }
    return all;
  }

  IntervalSet set_for(const SlotPair& pair) {
    const IntervalSet old = in_old_.tight_set_of(pair.first, pair.width);
    const IntervalSet next = in_next_.tight_set_of(pair.second, pair.width);
    if (widening_ == nullptr) return grow(old, next, {});
    const auto thresholds = thresholds_of(pair);
    IntervalSet words = grow(old, next, thresholds, widening_->limit ? widening_->limit(pair.slot) : nullptr);
    if (!pair.slot.is_scalar() || old.is_empty() || next.is_empty()) return words;
    const Word limit = space_.info.limit(static_cast<ir::VariableId>(pair.slot.index));
    return words.clamped(0, std::max({limit, old.greatest(), next.greatest()}));
  }

  void put(const SlotPair& pair, Value value) {
    if (value.shadow) {
      for (const Word threshold : thresholds_of(pair)) arena_.add_threshold(value.shadow, threshold);
      if (pair.first.shadow) space_.history.note_origin(result_.history, value.shadow, pair.first.shadow);
    }
    set(result_.machine, pair.slot, value);
  }

  StateSpace& space_;
  Arena& arena_;
  const AbstractState& old_;
  const AbstractState& next_;
  const Widening* widening_;
  /// Each slot gets a leaf of its own and no fact is kept. Such states cannot grow for ever without a set growing.
  bool flattens_;
  Valuation in_old_;
  Valuation in_next_;
  AbstractState result_;
  Equalities equalities_;
  /// The slots that hold only an offset for now, each with the number of its block.
  std::vector<std::pair<Slot, Term>> numbers_;
};

}  // namespace

AbstractState join(const AbstractState& old, const AbstractState& next) { return Merger(old, next, nullptr).merge(); }

AbstractState widen(const AbstractState& old, const AbstractState& next, const Widening& widening) {
  return Merger(old, next, &widening).merge();
}

std::size_t distance(const AbstractState& old, const AbstractState& next) {
  std::size_t distance = old.has_input_ended != next.has_input_ended ? 4 : 0;
  for (const SlotPair& pair : pair_slots(*old.space, old.machine, next.machine)) {
    if (pair.first != pair.second) distance += pair.first.is_concrete() ? 8 : 1;
  }
  return distance;
}

}  // namespace brainscan::domains

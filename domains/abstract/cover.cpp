// One state covers another if its leaves can be replaced by the other's terms, so that all its slots become the
// other's and all its facts follow. The replacement is guessed from the terms' shapes, and then verified.

#include "domains/abstract/arrays.hpp"
#include "domains/abstract/slots.hpp"
#include "domains/heap/pointers.hpp"
#include "domains/octagons/pack.hpp"
#include "ir/linear.hpp"
#include "ir/walk.hpp"

namespace brainscan::domains {
namespace {

using ir::Op;
using ir::Term;

class Matcher {
 public:
  Matcher(StateSpace& space, const AbstractState& general, const AbstractState& specific)
      : space_(space),
        terms_(space.arena.terms),
        general_(general),
        specific_(specific),
        valuation_(space.arena, specific.facts),
        in_general_(space.arena, space.arena.blocks ? general.facts : Facts{}) {}

  bool matches(std::span<const SlotPair> pairs) {
    if (!std::ranges::all_of(pairs, [&](const SlotPair& pair) { return admit(pair); })) return false;
    // A slot that is a bare leaf says best what the leaf stands for.
    std::stable_partition(goals_.begin(), goals_.end(),
                          [&](const Goal& goal) { return space_.arena.is_leaf(goal.pattern); });
    for (const Goal& goal : goals_) {
      int fuel = 32;
      guess(goal.pattern, goal.target, fuel);
    }
    space_.arena.work += 4 + 3 * goals_.size() + 2 * general_.facts.size();
    return verify();
  }

 private:
  struct Goal {
    Term pattern;
    Term target;
  };

  /// Settles a slot that holds no term in the general state, and makes a goal of any other.
  bool admit(const SlotPair& pair) {
    Arena& arena = space_.arena;
    if (pair.width > ir::word_width) return pair.first == pair.second || pair.first == arena.any(pair.width);
    const auto contents = [&] { return contents_at(valuation_, specific_.machine, pair.slot, pair.width); };
    if (pair.first.is_concrete()) return IntervalSet::exactly(pair.first.word, pair.width).covers(contents().words());
    if (pair.first == unresolved_element) {
      return element_at(valuation_, general_.machine.arrays[pair.slot.array], pair.slot.index).covers(contents());
    }
    const Value second = pair.second == unresolved_element ? some(arena, contents()) : pair.second;
    if (!holds_block(arena, pair.first)) return admit(pair.first, second, pair.width);
    // In a tidy state, only the offset of an address with one case is related to anything.
    const std::optional own = only_target(in_general_, pair.first, pair.width);
    if (!own) return contents_of(in_general_, pair.first, pair.width).covers(contents());
    const std::optional other = only_target(valuation_, second, pair.width);
    return other && other->block == own->block && admit(own->offset, other->offset, pair.width);
  }

  bool admit(Value pattern, Value target, ir::Width width) {
    if (pattern.is_concrete()) return valuation_.set_of(target, width).only_word() == pattern.word;
    const auto [base, offset] = terms_.displaced(pattern.shadow);
    goals_.push_back({base, terms_.add(space_.arena.term_of(target, width), -offset)});
    return true;
  }

  void guess(Term pattern, Term target, int& fuel) {
    if (--fuel < 0) return;
    const ir::Node node = terms_[pattern];
    const ir::Node other = terms_[target];
    if (node.op == Op::variable) {
      images_.try_emplace(pattern, target);
    } else if (node.op == Op::add && terms_.is_constant(node.args[1])) {
      guess(node.args[0], terms_.sub(target, node.args[1]), fuel);
    } else if (node.op == other.op && node.op != Op::constant &&
               terms_.sort(node.args[0]) == terms_.sort(other.args[0])) {
      for (std::size_t i = 0; i < node.operands().size(); ++i) guess(node.args[i], other.args[i], fuel);
    } else if (node.op == Op::zext) {
      guess(node.args[0], terms_.resize(target, terms_.width(node.args[0])), fuel);
    }
  }

  bool lies_within(Term term, const IntervalSet& set) {
    return set.covers(valuation_.set_of(term)) ||
           set.covers(valuation_.tight_set_of(space_.arena.value_of(term), set.width()));
  }

  bool verify() {
    ir::Substitution replace(terms_);
    for (const auto& [leaf, image] : images_) {
      if (leaf != image && !lies_within(image, space_.arena.declared_set(leaf))) return false;
      replace.set(leaf, image);
    }
    // The specific state's facts speak of its own terms, so prefer those to equal ones that were rebuilt.
    tsl::robin_map<Term, Term> own_terms;
    for (const auto& [pattern, target] : goals_) {
      const Term image = replace(pattern);
      if (image != target && !ir::Linear::difference(terms_, image, target).is_zero()) return false;
      if (image != target) own_terms[pattern] = target;
    }
    const auto image_of = [&](Term term) {
      const auto own = own_terms.find(term);
      return own != own_terms.end() ? own->second : replace(term);
    };
    const auto follows = [&](const auto& fact) { return lies_within(image_of(fact.first), fact.second); };
    if (!std::ranges::all_of(general_.facts, follows)) return false;
    if (!general_.facts.pack) return true;
    std::vector<Term> images;
    for (const Quantity quantity : general_.facts.pack->quantities) images.push_back(image_of(quantity.term));
    return holds_of(*general_.facts.pack, images, valuation_);
  }

  StateSpace& space_;
  ir::Terms& terms_;
  const AbstractState& general_;
  const AbstractState& specific_;
  Valuation valuation_;
  Valuation in_general_;
  std::vector<Goal> goals_;
  tsl::robin_map<Term, Term> images_;
};

bool covers_gap(const std::optional<Gap>& general, const std::optional<Gap>& specific) {
  return !general || std::ranges::equal(general->pattern, specific->pattern, &Contents::covers);
}

bool covers_summary(const Arena& arena, const Memory& general, const Memory& specific) {
  if (!is_tracked(general.sort)) return true;
  if (general.background == specific.background && general.base == specific.base) return true;
  return summary_of(arena, general).covers(summary_of(arena, specific));
}

}  // namespace

bool AbstractState::covers(const AbstractState& specific) const {
  const AbstractState& general = *this;
  if (general.has_input_ended && !specific.has_input_ended) return false;
  if (!covers_gap(general.left_gap, specific.left_gap) || !covers_gap(general.right_gap, specific.right_gap))
    return false;
  const auto summaries = [&](const auto& a, const auto& b) { return covers_summary(space->arena, a, b); };
  if (!std::ranges::equal(general.machine.arrays, specific.machine.arrays, summaries)) return false;
  const std::vector<SlotPair> pairs = pair_slots(*space, general.machine, specific.machine);
  const auto clashes = [](const SlotPair& pair) { return pair.first.is_concrete() && pair.second.is_concrete(); };
  return std::ranges::none_of(pairs, clashes) && Matcher(*space, general, specific).matches(pairs);
}

}  // namespace brainscan::domains

// One state covers another if its leaves can be replaced by the other's terms, so that all its slots become the
// other's and all its facts follow. The replacement is guessed from the terms' shapes, and then verified.

#include "domains/abstract/arrays.hpp"
#include "domains/abstract/slots.hpp"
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
        valuation_(space.arena, specific.facts) {}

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
    const auto words = [&] { return set_at(valuation_, specific_.machine, pair.slot, pair.width); };
    if (pair.first.is_concrete()) return IntervalSet::exactly(pair.first.word, pair.width).covers(words());
    if (pair.first == unresolved_element) {
      return element_at(valuation_, general_.machine.arrays[pair.slot.array], pair.slot.index).covers(words());
    }
    const Term target =
        arena.term_of(pair.second == unresolved_element ? arena.some(words()) : pair.second, pair.width);
    const auto [base, offset] = terms_.displaced(pair.first.shadow);
    goals_.push_back({base, terms_.add(target, -offset)});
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
    return std::ranges::all_of(general_.facts, [&](const auto& fact) {
      const auto own = own_terms.find(fact.first);
      return lies_within(own != own_terms.end() ? own->second : replace(fact.first), fact.second);
    });
  }

  StateSpace& space_;
  ir::Terms& terms_;
  const AbstractState& general_;
  const AbstractState& specific_;
  Valuation valuation_;
  std::vector<Goal> goals_;
  tsl::robin_map<Term, Term> images_;
};

bool covers_gap(const std::optional<Gap>& general, const std::optional<Gap>& specific) {
  return !general || std::ranges::equal(general->pattern, specific->pattern, &IntervalSet::covers);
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

#include "domains/intervals/splitting.hpp"

#include "domains/intervals/valuation.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;

/// The terms whose facts the leaves' sets do not yet guarantee, newest first.
std::vector<Term> unsettled(Valuation& valuation) {
  std::vector<Term> terms;
  for (auto fact = valuation.facts().rbegin(); fact != valuation.facts().rend(); ++fact) {
    if (valuation.arena().is_leaf(fact->first)) continue;
    const IntervalSet possible = valuation.set_from_operands(fact->first);
    if (possible.is_empty() || !fact->second->covers(possible)) terms.push_back(fact->first);
  }
  valuation.arena().work += valuation.facts().size();
  return terms;
}

/// The oldest open leaf: in a number that is read digit by digit, that is the one which matters most.
Term leaf_to_split(Valuation& valuation, std::span<const Term> terms) {
  for (const Term term : terms) {
    const std::vector<Term> leaves = valuation.open_leaves(term, ~std::size_t{0});
    if (!leaves.empty()) return *std::ranges::min_element(leaves);
  }
  return {};
}

}  // namespace

Split split_leaves(Arena& arena, Facts& facts, std::uint64_t work) {
  const std::uint64_t limit = arena.work + work;
  std::vector<Facts> cases{facts};
  Valuation valuation(arena);
  while (!cases.empty()) {
    if (arena.work > limit) return Split::undecided;
    valuation.exchange(std::move(cases.back()));
    cases.pop_back();
    const auto holds = [&](Term term) { return arena.work > limit || valuation.revisit(term); };
    if (!std::ranges::all_of(unsettled(valuation), holds)) continue;
    const std::vector<Term> open = unsettled(valuation);
    if (open.empty()) {
      facts = valuation.facts();
      return Split::satisfied;
    }
    const Term leaf = leaf_to_split(valuation, open);
    // With one word for each leaf, evaluation is exact, so a fact that is not guaranteed is false.
    if (!leaf) continue;
    const IntervalSet words = valuation.set_of(leaf);
    const ir::Word middle = words.least() + (words.greatest() - words.least()) / 2;
    for (const IntervalSet& half : {words.clamped(middle + 1, words.greatest()), words.clamped(0, middle)}) {
      cases.push_back(valuation.facts());
      cases.back()[leaf] = std::make_shared<const IntervalSet>(half);
    }
  }
  return Split::contradictory;
}

}  // namespace brainscan::domains

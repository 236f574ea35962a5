#include "domains/abstract/splitting.hpp"

#include "domains/abstract/valuation.hpp"
#include "ir/walk.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;

/// The terms whose facts the leaves' sets do not yet guarantee, oldest first.
std::vector<Term> unsettled(const Valuation& state) {
  // With relations, a fact could seem guaranteed because of itself.
  Valuation valuation(state.arena(), state.facts());
  const WithoutRelations plain(valuation);
  std::vector<Term> terms;
  for (const auto& [term, set] : valuation.facts()) {
    if (valuation.arena().is_leaf(term)) continue;
    const IntervalSet possible = valuation.set_from_operands(term);
    if (possible.is_empty() || !set.covers(possible)) terms.push_back(term);
  }
  valuation.arena().work += valuation.facts().size();
  return terms;
}

/// The oldest undecided condition of a choice under `term`, since that is a branch which the passes have removed.
/// Failing that, the oldest open leaf: in a number that is read digit by digit, it is the one which matters most.
Term part_to_split(Valuation& valuation, Term term) {
  const ir::Terms& terms = valuation.arena().terms;
  std::vector<Term> parts = ir::cone(terms, {&term, 1});
  valuation.arena().work += parts.size() / 2;
  std::ranges::sort(parts);
  Term leaf;
  for (const Term part : parts) {
    const bool is_choice = terms[part].op == ir::Op::ite;
    if (is_choice && valuation.set_of(terms[part].args[0]).is_any()) return terms[part].args[0];
    if (!leaf && valuation.arena().is_leaf(part) && !valuation.set_of(part).only_word()) leaf = part;
  }
  return leaf;
}

}  // namespace

Split split_leaves(Arena& arena, std::vector<Facts>& cases, std::uint64_t work) {
  const std::uint64_t limit = arena.work + work;

  Valuation valuation(arena);
  while (!cases.empty()) {
    if (arena.work > limit) return Split::undecided;
    valuation.exchange(std::move(cases.back()));
    cases.pop_back();
    const auto holds = [&](Term term) { return arena.work > limit || valuation.revisit(term); };
    if (!std::ranges::all_of(unsettled(valuation), holds)) continue;
    const std::vector<Term> open = unsettled(valuation);
    if (open.empty()) {
      cases.push_back(valuation.facts());
      return Split::satisfied;
    }
    // The newest fact is mostly the one in question.
    const Term part = part_to_split(valuation, open.back());
    // With one word for each leaf, evaluation is exact, so a fact that is not guaranteed is false.
    if (!part) continue;
    const IntervalSet words = valuation.set_of(part);
    const ir::Word middle = words.least() + (words.greatest() - words.least()) / 2;
    for (const IntervalSet& half : {words.clamped(middle + 1, words.greatest()), words.clamped(0, middle)}) {
      cases.push_back(valuation.facts());
      cases.back()[part] = half;
    }
  }
  return Split::contradictory;
}

}  // namespace brainscan::domains

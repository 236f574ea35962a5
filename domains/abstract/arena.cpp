#include "domains/abstract/arena.hpp"

#include <algorithm>

namespace brainscan::domains {

using ir::Term;
using ir::Word;

Value Arena::some(const IntervalSet& set) {
  // Only a state that stands for no run has an empty set, and then any word will do.
  if (set.is_empty()) return {};
  if (set.only_word()) return {set.least()};
  work += 2;
  leaves_.push_back(domain.round(set));
  return {0, terms.variable(leaves_.size(), {set.width()}, leaves_.back().greatest())};
}

Value Arena::any(ir::Width width) {
  return width <= ir::word_width ? some(IntervalSet::any(width)) : Value{0, terms.variable(0, {width})};
}

unsigned Arena::depth(Term term) {
  while (depths_.size() <= term.id) {
    std::uint16_t deepest = 0;
    for (const Term operand : terms[Term{static_cast<std::uint32_t>(depths_.size())}].operands()) {
      deepest = std::max(deepest, depths_[operand.id]);
    }
    depths_.push_back(deepest + 1);
  }
  return depths_[term.id];
}

bool Arena::holds_block(Term term) {
  while (holds_block_.size() <= term.id) {
    const Term next{static_cast<std::uint32_t>(holds_block_.size())};
    const auto holds = [&](Term operand) { return holds_block_[operand.id]; };
    holds_block_.push_back(is_leaf(next) ? blocks->names.contains(next)
                                         : terms.width(next) > 1 && std::ranges::any_of(terms[next].operands(), holds));
  }
  return holds_block_[term.id];
}

void Arena::add_threshold(Term term, Word word) {
  const auto [base, offset] = terms.displaced(term);
  if (!base) return;
  word = (word - offset) & ir::all_ones(terms.width(term));
  Thresholds& known = thresholds_[base];
  if (known.size() < Limits::most_thresholds && std::find(known.begin(), known.end(), word) == known.end())
    known.push_back(word);
}

Arena::Thresholds Arena::thresholds(Term term) const {
  const auto [base, offset] = terms.displaced(term);
  const auto found = thresholds_.find(base);
  if (found == thresholds_.end()) return {};
  Thresholds moved = found->second;
  for (Word& word : moved) word = (word + offset) & ir::all_ones(terms.width(term));
  return moved;
}

Term Arena::keep(Summary summary) {
  work += 2 + 2 * summary.segments().size();
  summaries_.push_back(std::move(summary));
  return {static_cast<std::uint32_t>(summaries_.size())};
}

}  // namespace brainscan::domains

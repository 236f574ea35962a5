#include "domains/possible_words.hpp"

#include <algorithm>

#include "ir/walk.hpp"

namespace brainscan::domains {

using ir::Term;
using ir::Word;

std::vector<Word> PossibleWords::operator()(Term root) {
  ir::walk(
      *terms_, root, [&](Term term) { return is_opaque(term) || known_.contains(term); },
      [&](Term term) {
        std::vector<Word> words = from_operands(term);
        known_[term] = words.empty() ? within_bounds(term) : std::move(words);
      });
  return known(root);
}

/// For these, the operands would tell no more than the bounds do.
bool PossibleWords::is_opaque(Term term) const {
  const ir::Node& node = (*terms_)[term];
  return node.op > ir::Op::ite || !node.sort.is_word() || !terms_->sort(node.args[0]).is_word() ||
         terms_->bounds(term).span >> terms_->bounds(term).aligned_bits % ir::word_width <= 1;
}

std::vector<Word> PossibleWords::known(Term term) const {
  if (!term) return {0};
  return is_opaque(term) ? within_bounds(term) : known_.at(term);
}

std::vector<Word> PossibleWords::within_bounds(Term term) const {
  if (!terms_->sort(term).is_word()) return {};
  const ir::Bounds& bounds = terms_->bounds(term);
  const unsigned shift = bounds.aligned_bits % ir::word_width;
  if (bounds.span >> shift >= most) return {};
  std::vector<Word> words;
  for (Word step = 0; step <= bounds.span >> shift; ++step)
    words.push_back((bounds.start + (step << shift)) & ir::all_ones(bounds.width));
  std::ranges::sort(words);
  return words;
}

std::vector<Word> PossibleWords::from_operands(Term term) const {
  const ir::Node& node = (*terms_)[term];
  const bool is_choice = node.op == ir::Op::ite;
  const std::vector<Word> first = known(node.args[is_choice ? 1 : 0]);
  const std::vector<Word> second = known(node.args[is_choice ? 2 : 1]);
  if (first.empty() || second.empty() || (!is_choice && first.size() * second.size() > 4 * most)) return {};
  std::vector<Word> words;
  if (is_choice) {
    std::ranges::merge(first, second, std::back_inserter(words));
  } else {
    const ir::Operation operation = terms_->operation(term);
    for (const Word a : first) {
      for (const Word b : second) words.push_back(ir::apply(operation, a, b, 0));
    }
    std::ranges::sort(words);
  }
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words.size() <= most ? words : std::vector<Word>{};
}

}  // namespace brainscan::domains

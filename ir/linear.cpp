#include "ir/linear.hpp"

namespace brainscan::ir {
namespace {

/// Shared parts can make a sum exponentially long.
constexpr int most_operators = 48;

}  // namespace

Linear::Linear(const Terms& terms, Term term) : width_(terms.width(term)) {
  Expansion expansion{.operators = most_operators, .opens_complements = true};
  expand(terms, term, 1, most_operators, expansion);
}

std::size_t Linear::add(const Terms& terms, Term term, Word factor, unsigned depth) {
  Expansion expansion{.operators = most_operators};
  expand(terms, term, factor, depth, expansion);
  return expansion.parts;
}

Linear Linear::difference(const Terms& terms, Term a, Term b) {
  Linear result(terms, a);
  result.add(Linear(terms, b), ~Word{0});
  return result;
}

void Linear::expand(const Terms& terms, Term term, Word factor, unsigned depth, Expansion& expansion) {
  const Node& node = terms[term];
  if (node.op == Op::constant) return add(node.value * factor);
  const auto [a, b, none] = node.args;
  const bool may_open = --expansion.operators >= 0;
  if (may_open && depth > 0 && (node.op == Op::add || node.op == Op::sub)) {
    expand(terms, a, factor, depth - 1, expansion);
    expand(terms, b, node.op == Op::add ? factor : -factor, depth - 1, expansion);
  } else if (may_open && node.op == Op::bit_not && expansion.opens_complements) {
    add(-factor);
    expand(terms, a, -factor, depth, expansion);
  } else if (may_open && node.op == Op::mul && terms.is_constant(b)) {
    expand(terms, a, factor * terms[b].value, std::max(depth, 1U) - 1, expansion);
  } else {
    add(term, factor);
    ++expansion.parts;
  }
}

Word Linear::coefficient(Term term) const {
  const auto found = parts_.find(term);
  return found == parts_.end() ? 0 : found->second;
}

void Linear::add(Term term, Word factor) {
  Word& coefficient = parts_[term];
  coefficient = (coefficient + factor) & all_ones(width_);
  if (coefficient != 0) return;
  parts_.erase(term);
  has_cancelled_ = true;
}

void Linear::add(const Linear& other, Word factor) {
  add(other.constant_ * factor);
  for (const auto& [term, coefficient] : other.parts_) add(term, coefficient * factor);
}

Term Linear::to_term(Terms& terms) const {
  Term sum = terms.constant(0, width_);
  for (const auto& [term, coefficient] : parts_) sum = terms.add(sum, terms.binary(Op::mul, term, coefficient));
  return terms.add(sum, constant_);
}

}  // namespace brainscan::ir

#include "domains/intervals/linear.hpp"

namespace brainscan::domains {

using ir::Op;
using ir::Term;
using ir::Word;

Linear::Linear(const ir::Terms& terms, Term term) : width_(terms.width(term)) {
  int fuel = 48;
  expand(terms, term, 1, fuel);
}

Linear Linear::difference(const ir::Terms& terms, Term a, Term b) {
  Linear result(terms, a);
  result.add(Linear(terms, b), ~Word{0});
  return result;
}

void Linear::expand(const ir::Terms& terms, Term term, Word factor, int& fuel) {
  const ir::Node& node = terms[term];
  if (node.op == Op::constant) return add(node.value * factor);
  if (--fuel < 0) return add(term, factor);
  const Term a = node.args[0];
  const Term b = node.args[1];
  if (node.op == Op::add || node.op == Op::sub) {
    expand(terms, a, factor, fuel);
    expand(terms, b, node.op == Op::add ? factor : -factor, fuel);
  } else if (node.op == Op::bit_not) {
    add(-factor);
    expand(terms, a, -factor, fuel);
  } else if ((node.op == Op::mul || node.op == Op::shl) && terms.is_constant(b)) {
    expand(terms, a, ir::apply(node.op, factor, terms[b].value, width_), fuel);
  } else {
    add(term, factor);
  }
}

Word Linear::coefficient(Term term) const {
  const auto found = parts_.find(term);
  return found == parts_.end() ? 0 : found->second;
}

void Linear::add(Term term, Word factor) {
  Word& coefficient = parts_[term];
  coefficient = (coefficient + factor) & ir::all_ones(width_);
  if (coefficient == 0) parts_.erase(term);
}

void Linear::add(const Linear& other, Word factor) {
  add(other.constant_ * factor);
  for (const auto& [term, coefficient] : other.parts_) add(term, coefficient * factor);
}

Term Linear::to_term(ir::Terms& terms) const {
  Term sum = terms.constant(0, width_);
  for (const auto& [term, coefficient] : parts_) sum = terms.add(sum, terms.binary(Op::mul, term, coefficient));
  return terms.add(sum, constant_);
}

}  // namespace brainscan::domains

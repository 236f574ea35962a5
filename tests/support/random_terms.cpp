#include "tests/support/random_terms.hpp"

#include <algorithm>

namespace brainscan::tests {

using ir::Op;
using ir::Term;
using ir::Width;

Term RandomTerms::variable(ir::Sort sort) {
  const ir::Word which = below(3);
  const ir::Word greatest = which == 0 && sort.width <= ir::word_width ? 1 + below(300) : ~ir::Word{0};
  return terms_->variable(which + 4 * (sort.width + 1000 * sort.index_width), sort, greatest);
}

Term RandomTerms::constant(Width width) {
  ir::Bits bits(width, '0');
  for (char& digit : bits) digit = below(2) == 0 ? '0' : '1';
  if (below(2) == 0) return terms_->constant(bits);
  const Term small = terms_->constant(below(20), width);
  return below(4) == 0 ? terms_->neg(small) : small;
}

Term RandomTerms::truth(int depth) {
  if (!shape_.index_widths.empty() && below(4) == 0) {
    const ir::Sort sort{any_width(), any_index_width()};
    const Term left = array(sort, depth);
    const Term is_same = terms_->eq(left, array(sort, depth));
    return below(3) == 0 ? terms_->bit_not(is_same) : is_same;
  }
  const Width width = any_width();
  const Term a = word(width, depth);
  const Term b = word(width, depth);
  const Term comparison = terms_->binary(std::array{Op::eq, Op::ult, Op::slt}[below(3)], a, b);
  return below(3) == 0 ? terms_->bit_not(comparison) : comparison;
}

Term RandomTerms::word(Width width, int depth) {
  if (depth <= 0) return below(3) == 0 ? constant(width) : variable({width});
  if (!made_[width].empty() && below(4) == 0) return made_[width][below(made_[width].size())];
  const Term made = new_word(width, depth - 1);
  made_[width].push_back(made);
  return made;
}

Term RandomTerms::new_word(Width width, int depth) {
  if (!shape_.index_widths.empty() && below(3) == 0) {
    const Width index_width = any_index_width();
    const Term source = array({width, index_width}, depth + 1);
    return terms_->read(source, word(index_width, depth));
  }
  const Term a = word(width, depth);
  const Term b = word(width, depth - static_cast<int>(below(3)));
  const Term other = word(any_width(), depth);
  const Width other_width = terms_->width(other);
  const auto op = static_cast<Op>(below(static_cast<std::size_t>(Op::eq) + 6));
  if (op >= Op::mul && op <= Op::srem && !shape_.has_products) return terms_->add(a, b);
  if (op < Op::eq) return terms_->binary(op, a, b);
  switch (below(5)) {
    case 0: return terms_->bit_not(a);
    case 1: return other_width < width ? terms_->sext(other, width) : terms_->resize(other, width);
    case 2: return terms_->resize(other, width);
    case 3: {
      const auto low_bit = static_cast<Width>(below(other_width + 1));
      return terms_->slice(terms_->concat(a, other), low_bit + width - 1, low_bit);
    }
    default: return terms_->ite(truth(depth), a, b);
  }
}

Term RandomTerms::array(ir::Sort sort, int depth) {
  if (depth <= 0) return below(3) == 0 ? terms_->fill(word(sort.width, 0), sort.index_width) : variable(sort);
  const Term inner = array(sort, depth - 1);
  if (below(4) == 0) {
    const Term condition = truth(depth - 2);
    return terms_->ite(condition, inner, array(sort, depth - 1));
  }
  const Term index = word(sort.index_width, depth - 2);
  return terms_->write(inner, index, word(sort.width, depth - 2));
}

namespace {

/// Compares writes of constants to a `fill` by their elements, which the simplifier need not do.
bool are_same_arrays(const ir::Terms& terms, std::array<Term, 2> arrays) {
  std::map<Term, std::array<Term, 2>> elements;
  std::array<Term, 2> rest;
  for (std::size_t side = 0; side < 2; ++side) {
    Term part = arrays[side];
    for (; terms[part].op == Op::write; part = terms[part].args[0]) {
      Term& element = elements[terms[part].args[1]][side];
      if (!element) element = terms[part].args[2];
    }
    rest[side] = terms[part].args[0];
  }
  if (elements.size() <= ir::all_ones(terms.sort(arrays[0]).index_width) && rest[0] != rest[1]) return false;
  return std::ranges::all_of(elements, [&](const auto& entry) {
    const auto [left, right] = entry.second;
    return (left ? left : rest[0]) == (right ? right : rest[1]);
  });
}

}  // namespace

bool is_satisfied(ir::Terms& terms, solvers::Solver& solver, const std::vector<Term>& conditions) {
  ir::Substitution evaluate(terms, terms, [&](Term variable) { return solver.value(variable); });
  for (const Term term : ir::cone(terms, conditions)) {
    const ir::Node node = terms[term];
    if (node.op == Op::eq && terms.sort(node.args[0]).is_array()) {
      const bool are_same = are_same_arrays(terms, {evaluate(node.args[0]), evaluate(node.args[1])});
      evaluate.set(term, are_same ? ir::Terms::yes : ir::Terms::no);
    }
    if (node.op == Op::variable && node.sort.is_word()) {
      const Term value = evaluate(term);
      if (!terms.bounds(term).contains(terms[value].value)) return false;
    }
  }
  return std::ranges::all_of(conditions, [&](Term condition) { return evaluate(condition) == ir::Terms::yes; });
}

}  // namespace brainscan::tests

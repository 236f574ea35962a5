// Rules for reads, writes and equality of arrays.

#include "ir/constant_array.hpp"
#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {

Term Simplifier::read(Term array, Term index) {
  // Most chains are short, and not worth indexing.
  constexpr unsigned longest_walk = 24;
  const Displaced wanted = t_.displaced(index);
  Term below = array;
  for (unsigned walked = 0; is(below, Op::write);) {
    const Term written = arg(below, 1);
    if (written == index) return arg(below, 2);
    if (!are_distinct(t_, written, index)) break;
    walked = t_.displaced(written).base == wanted.base ? walked + 1 : 0;
    below = walked > longest_walk ? t_.write_index_.skip(t_, below, wanted.offset) : arg(below, 0);
  }
  if (is(below, Op::fill)) return arg(below, 0);
  return below == array ? Term{} : t_.read(below, index);
}

Term Simplifier::write(Term array, Term index, Term element) {
  if (is(array, Op::write) && arg(array, 1) == index) return t_.write(arg(array, 0), index, element);
  const bool changes_nothing = (is(element, Op::read) && arg(element, 0) == array && arg(element, 1) == index) ||
                               (is(array, Op::fill) && arg(array, 0) == element);
  return changes_nothing ? array : Term{};
}

Term Simplifier::equal_arrays(Term a, Term b) {
  if (a == b) return Terms::yes;
  auto x = constant_array(t_, a);
  auto y = x ? constant_array(t_, b) : std::nullopt;
  if (!y) return {};
  for (const auto& [index, element] : x->elements) y->elements.try_emplace(index, y->background);
  for (const auto& [index, element] : y->elements) x->elements.try_emplace(index, x->background);
  const Width index_width = t_.sort(a).index_width;
  const bool shows_background = index_width >= word_width || x->elements.size() <= all_ones(index_width);
  return x->elements == y->elements && (!shows_background || x->background == y->background) ? Terms::yes : Terms::no;
}

}  // namespace brainscan::ir

#pragma once

#include "domains/abstract/valuation.hpp"

namespace brainscan::domains {

/// How one unsigned word may compare with another.
struct Orderings {
  bool less = true;
  bool equal = true;
  bool greater = true;
};

/// What the sets of `a` and `b` alone cannot show: the parts that cancel in their difference, and chains of
/// comparisons among the facts, as in `a < x` and `x <= b`.
[[nodiscard]] Orderings possible_orderings(Valuation& valuation, ir::Term a, ir::Term b);

/// The words that a sum may be, where a comparison among the facts bounds a difference in it. After `i < n`, the
/// offset `8 * n - 8 * i - 8` does not wrap.
[[nodiscard]] IntervalSet set_by_comparisons(Valuation& valuation, ir::Term sum);

}  // namespace brainscan::domains

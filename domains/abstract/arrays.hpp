#pragma once

#include "domains/abstract/valuation.hpp"
#include "domains/memory.hpp"

// Arrays in the interval domain. An element is a value of its own, or it is unresolved and lies within the summary
// that the memory's base names. The background is concrete or unresolved, never a term: one term for many elements
// would claim that they are equal.
namespace brainscan::domains {

inline constexpr Value unresolved_element{0, Memory::unresolved};

/// Nothing is tracked in an array whose indexes or elements are wider than a word.
[[nodiscard]] inline bool is_tracked(ir::Sort sort) {
  return sort.width <= ir::word_width && sort.index_width <= ir::word_width;
}

/// An array whose elements are each some word of `values`.
[[nodiscard]] Memory array_of(Arena& arena, ir::Sort sort, const Contents& values);
[[nodiscard]] Memory any_array(Arena& arena, ir::Sort sort);

/// What holds for the unresolved elements, and for those on no page.
[[nodiscard]] Summary summary_of(const Arena& arena, const Memory& memory);
/// The words that the elements at `indexes` may be.
[[nodiscard]] Contents elements_at(Valuation& valuation, const Memory& memory, const IntervalSet& indexes);
[[nodiscard]] Contents element_at(Valuation& valuation, const Memory& memory, ir::Word index);
[[nodiscard]] Contents all_elements(Valuation& valuation, const Memory& memory);

[[nodiscard]] Value load_element(Valuation& valuation, const Memory& memory, Value index);
void store_element(Valuation& valuation, Memory& memory, Value index, Value element);
/// Each of `places` keeps its element or gets the new one.
void store_weakly(Valuation& valuation, Memory& memory, const IntervalSet& places, Value element);

}  // namespace brainscan::domains

#pragma once

#include <concepts>
#include <span>

#include "domains/intervals/interval_set.hpp"
#include "ir/op.hpp"

// What an abstract domain must offer (Cousot and Cousot, 1977). An abstract value stands for a set of concrete ones,
// its members. A result may have too many members, never too few. tests/domains/laws.hpp tests the laws below.
namespace brainscan::domains {

/// All that a search needs in order to reach a fixed point.
template <class L>
concept Lattice = std::copyable<L> && requires(const L& a, const L& b) {
  { a.covers(b) } -> std::same_as<bool>;  // True only if each member of b is one of a.
  { join(a, b) } -> std::same_as<L>;      // Has the members of both.
  { widen(a, b) } -> std::same_as<L>;     // The same, and `a = widen(a, b)` changes a only finitely often.
};

/// A lattice whose members are words of one width, with its transfer function. Interval sets are the common language of
/// all such domains. No value given to a domain is empty.
template <class V>
concept ValueDomain = Lattice<V> && requires(const V& a, const V& b, const IntervalSet& words,
                                             const ir::Operation& operation, std::span<const ir::Word> thresholds) {
  { V::abstract(words) } -> std::same_as<V>;        // Has all of `words`.
  { a.concretise() } -> std::same_as<IntervalSet>;  // Holds each member.
  { widen(a, b, thresholds) } -> std::same_as<V>;   // May stop at one of the words that the program compares with.
  { apply(operation, a, b) } -> std::same_as<V>;    // Has each result. With one operand, b is a.
};

}  // namespace brainscan::domains

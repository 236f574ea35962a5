#pragma once

#include <span>
#include <string_view>

#include "domains/intervals/arithmetic.hpp"
#include "domains/lattice.hpp"

namespace brainscan::domains {

/// What an abstract state may know about several words together, in ascending strength.
enum class Relations : std::uint8_t {
  none,
  /// Linear equalities, the comparisons that a path has passed, and unions of states.
  equalities,
  /// Also bounds on the sums and differences of pairs.
  octagons,
};

/// A value domain that is chosen at run time. States keep each of its values as the set that it stands for, so that the
/// search, the arrays and the reports are compiled once for all domains.
struct Abstraction {
  std::string_view name;
  Relations relations = Relations::none;
  /// A superset that the domain can express.
  IntervalSet (*round)(const IntervalSet& set) = nullptr;
  IntervalSet (*join)(const IntervalSet& a, const IntervalSet& b) = nullptr;
  IntervalSet (*widen)(const IntervalSet& old, const IntervalSet& next, std::span<const ir::Word> thresholds) = nullptr;
  IntervalSet (*apply)(const ir::Operation& operation, const IntervalSet& a, const IntervalSet& b) = nullptr;
};

/// Empty sets and single words stay exact whatever the domain, because splitting a set relies on that.
template <ValueDomain V>
[[nodiscard]] constexpr Abstraction abstraction_of(std::string_view name, Relations relations = Relations::none) {
  using Set = IntervalSet;
  return {.name = name,
          .relations = relations,
          .round = [](const Set& set) { return set.stride() == 0 ? set : V::abstract(set).concretise(); },
          .join =
              [](const Set& a, const Set& b) {
                if (a.is_empty() || b.is_empty() || a == b) return a.is_empty() ? b : a;
                return join(V::abstract(a), V::abstract(b)).concretise();
              },
          .widen =
              [](const Set& old, const Set& next, std::span<const ir::Word> thresholds) {
                return old.is_empty() ? next : widen(V::abstract(old), V::abstract(next), thresholds).concretise();
              },
          .apply =
              [](const ir::Operation& operation, const Set& a, const Set& b) {
                const Set& second = has_one_operand(operation.op) ? a : b;
                if (a.is_empty() || second.is_empty() || (a.only_word() && second.only_word()))
                  return apply(operation, a, b);
                return apply(operation, V::abstract(a), V::abstract(second)).concretise();
              }};
}

/// The built-in domains, from the weakest to the strongest, which is the default.
[[nodiscard]] std::span<const Abstraction> abstractions();

}  // namespace brainscan::domains

#pragma once

#include <boost/test/unit_test.hpp>

#include "domains/abstraction.hpp"
#include "tests/domains/random_sets.hpp"
#include "tests/support/random_programs.hpp"

// The laws of domains/lattice.hpp, for any domain.
namespace brainscan::tests {

/// An abstract value, and some of its members.
template <class L, class Member>
struct Specimen {
  L value;
  std::vector<Member> members;
};

/// `make(random, round)` gives a specimen. Those of one round must fit each other. `has(value, member)` is membership.
template <class Make, class Has>
void check_lattice_laws(const Make& make, const Has& has) {
  std::mt19937_64 random(first_seed());
  for (std::uint64_t round = 0; round < scaled(1000); ++round) {
    BOOST_TEST_INFO_SCOPE("round " << round);
    const auto a = make(random, round);
    const auto b = make(random, round);
    static_assert(domains::Lattice<decltype(a.value)>);
    const auto has_all = [&](const auto& value, const auto& specimen) {
      return std::ranges::all_of(specimen.members, [&](const auto& member) { return has(value, member); });
    };
    BOOST_TEST_REQUIRE((has_all(a.value, a) && a.value.covers(a.value)));
    BOOST_TEST_REQUIRE((!a.value.covers(b.value) || has_all(a.value, b)));
    for (const auto& both : {join(a.value, b.value), widen(a.value, b.value)}) {
      BOOST_TEST_REQUIRE((has_all(both, a) && has_all(both, b)));
      // Otherwise a search would not notice that it has reached its fixed point.
      BOOST_TEST_REQUIRE((both.covers(a.value) && both.covers(b.value)));
    }
  }
}

/// `next(value)` gives what the next round of a loop makes of it.
template <domains::Lattice L, class Next>
void check_that_widening_ends(L value, const Next& next) {
  constexpr int most_widenings = 100;
  int widenings = 0;
  for (; !value.covers(next(value)) && widenings < most_widenings; ++widenings) value = widen(value, next(value));
  BOOST_TEST_REQUIRE(widenings < most_widenings);
}

template <domains::ValueDomain V>
void check_value_domain_laws() {
  const auto make = [](std::mt19937_64& random, std::uint64_t round) {
    const domains::IntervalSet words = random_set(random, widths[round % widths.size()]);
    return Specimen<V, ir::Word>{V::abstract(words), sample(random, words)};
  };
  check_lattice_laws(make, [](const V& value, ir::Word word) { return value.concretise().contains(word); });

  std::mt19937_64 random(first_seed());
  for (std::uint64_t round = 0; round < scaled(1000); ++round) {
    const auto a = make(random, round);
    const auto other = make(random, round);
    const ir::Width width = widths[round % widths.size()];
    BOOST_TEST_INFO_SCOPE(to_text(a.value.concretise()) << " and " << to_text(other.value.concretise()));
    const std::array thresholds{awkward_word(random, width), awkward_word(random, width)};
    BOOST_TEST_REQUIRE(widen(a.value, other.value, thresholds).covers(other.value));
    for (const ir::Operation& operation : operations_on(width, random)) {
      const auto& b = domains::has_one_operand(operation.op) ? a : other;
      const domains::IntervalSet results = apply(operation, a.value, b.value).concretise();
      bool has_all = results.width() == operation.width;
      for (const ir::Word x : a.members) {
        for (const ir::Word y : b.members) has_all = has_all && results.contains(ir::apply(operation, x, y, 0));
      }
      if (!has_all) BOOST_FAIL(ir::name(operation.op) << " gives only " << to_text(results));
      if (operation.width == width && round % 8 == round / 8 % 8)
        check_that_widening_ends(a.value, [&](const V& value) { return apply(operation, value, b.value); });
    }
  }
}

}  // namespace brainscan::tests

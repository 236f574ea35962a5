// Every domain against the laws.

#include "domains/intervals/interval.hpp"
#include "examples/domain/parity.hpp"
#include "tests/domains/laws.hpp"

namespace brainscan::tests {

using ValueDomains = std::tuple<domains::Interval, domains::IntervalSet, Parity>;

BOOST_AUTO_TEST_CASE_TEMPLATE(value_domains_keep_the_laws, V, ValueDomains) { check_value_domain_laws<V>(); }

BOOST_AUTO_TEST_CASE(an_interval_has_no_hole_but_may_be_signed) {
  const auto hull = [](std::vector<ir::Word> words) {
    return domains::Interval::abstract(domains::IntervalSet::of_words(std::move(words), 8)).concretise();
  };
  BOOST_TEST((hull({2, 4, 100}) == domains::IntervalSet::between(2, 100, 8)));
  BOOST_TEST((hull({255, 1}) == domains::IntervalSet::of_words({255, 0, 1}, 8)));
  BOOST_TEST(domains::Interval::abstract(domains::IntervalSet::any(8).without(5)).concretise().is_any());
}

}  // namespace brainscan::tests

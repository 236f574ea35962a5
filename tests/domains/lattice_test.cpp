// Every domain against the laws.

#include "domains/heap/contents.hpp"
#include "domains/intervals/interval.hpp"
#include "domains/octagons/octagon.hpp"
#include "examples/domain/parity.hpp"
#include "tests/domains/laws.hpp"

namespace brainscan::tests {

using ValueDomains = std::tuple<domains::Interval, domains::IntervalSet, Parity>;

BOOST_AUTO_TEST_CASE_TEMPLATE(value_domains_keep_the_laws, V, ValueDomains) { check_value_domain_laws<V>(); }

BOOST_AUTO_TEST_CASE(octagons_keep_the_laws) {
  using domains::Octagon;
  using Point = std::vector<domains::Form>;
  // The octagon around a few points, without some of its bounds.
  const auto make = [](std::mt19937_64& random, std::uint64_t /*round*/) {
    Specimen<Octagon, Point> specimen;
    std::vector directions = Octagon::directions(3);
    std::erase_if(directions, [&](Octagon::Direction) { return random() % 3 == 0; });
    std::uint64_t work = 0;
    for (int count = 0; count < 2; ++count) {
      Point& point = specimen.members.emplace_back(3);
      for (domains::Form& coordinate : point) coordinate.constant = domains::Integer(random() % 7) - 3;
      const Octagon own = Octagon::around(domains::Polyhedron(work), point, directions);
      specimen.value = count == 0 ? own : join(specimen.value, own);
    }
    return specimen;
  };
  check_lattice_laws(make, [](const Octagon& octagon, const Point& point) {
    return std::ranges::all_of(octagon.bounds(),
                               [&](const auto& bound) { return bound.first.of(point).constant <= bound.second; });
  });
  check_that_widening_ends(Octagon({{{0, 1}, -1000}}), [](const Octagon& octagon) {
    Octagon::Bounds risen = octagon.bounds();
    for (auto& bound : risen) ++bound.second;
    return Octagon(risen);
  });
}

BOOST_AUTO_TEST_CASE(contents_keep_the_laws) {
  using domains::Contents;
  using Address = std::pair<domains::BlockName, ir::Word>;
  const auto make = [](std::mt19937_64& random, std::uint64_t /*round*/) {
    Specimen<Contents, Address> specimen{{domains::IntervalSet::exactly(random() % 2, 64)}};
    for (auto count = random() % 3; count > 0; --count) {
      const domains::BlockName block{static_cast<std::uint32_t>(random() % 2)};
      const domains::IntervalSet offsets = random_set(random, 64);
      specimen.value.add(block, offsets);
      for (const ir::Word offset : sample(random, offsets)) specimen.members.emplace_back(block, offset);
    }
    return specimen;
  };
  check_lattice_laws(make, [](const Contents& contents, const Address& address) {
    return contents.offsets.contains(address.first) && contents.offsets.at(address.first).contains(address.second);
  });
  check_that_widening_ends(Contents{domains::IntervalSet::none(64), {{{}, domains::IntervalSet::exactly(0, 64)}}},
                           [](Contents contents) {
                             contents.add({}, shifted(contents.offsets.at({}), 8));
                             return contents;
                           });
}

BOOST_AUTO_TEST_CASE(an_interval_has_no_hole_but_may_be_signed) {
  const auto hull = [](std::vector<ir::Word> words) {
    return domains::Interval::abstract(domains::IntervalSet::of_words(std::move(words), 8)).concretise();
  };
  BOOST_TEST((hull({2, 4, 100}) == domains::IntervalSet::between(2, 100, 8)));
  BOOST_TEST((hull({255, 1}) == domains::IntervalSet::of_words({255, 0, 1}, 8)));
  BOOST_TEST(domains::Interval::abstract(domains::IntervalSet::any(8).without(5)).concretise().is_any());
}

}  // namespace brainscan::tests

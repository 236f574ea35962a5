#include "checkers/engines/guess/affine_hull.hpp"

#include <boost/test/unit_test.hpp>
#include <numeric>
#include <random>
#include <set>

namespace brainscan::checkers {

BOOST_AUTO_TEST_CASE(an_affine_hull_is_the_least_set_closed_under_differences) {
  using Point = std::array<ir::Word, 3>;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto any_point = [&] { return Point{random() % 8, random() % 8, random() % 8}; };
    const Point first = any_point();
    AffineHull hull(3, first);
    std::set<Point> closure{first};
    for (unsigned count = 0; count < seed % 4; ++count) {
      const Point point = any_point();
      BOOST_TEST_REQUIRE(hull.add(point) == !closure.contains(point));
      for (Point member : std::set(closure)) {
        for (int times = 0; times < 8; ++times, closure.insert(member)) {
          for (std::size_t at = 0; at < 3; ++at) member[at] = (member[at] + point[at] - first[at]) % 8;
        }
      }
    }
    const auto equations = hull.equations();
    std::set<Point> solutions;
    for (ir::Word code = 0; code < 512; ++code) {
      const Point point{code % 8, code / 8 % 8, code / 64};
      const auto holds = [&](const AffineHull::Equation& equation) {
        return std::inner_product(point.begin(), point.end(), equation.factors.begin(), equation.offset) % 8 == 0;
      };
      if (std::ranges::all_of(equations, holds)) solutions.insert(point);
    }
    BOOST_TEST_REQUIRE((solutions == closure));
  }
}

}  // namespace brainscan::checkers

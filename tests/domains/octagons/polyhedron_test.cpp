#include "domains/octagons/polyhedron.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/dice.hpp"
#include "tests/support/random_programs.hpp"

namespace brainscan::tests {

using domains::Form;
using domains::Integer;

BOOST_AUTO_TEST_CASE(upper_bounds_hold_at_every_point_and_are_mostly_reached) {
  constexpr std::uint32_t variables = 3;
  constexpr int side = 8;
  std::uint64_t exact = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + scaled(300); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Dice dice(seed);
    std::uint64_t work = 0;
    domains::Polyhedron polyhedron(work);
    // Far from 0 in every other round, where only 128 bits hold the sums.
    const Integer least = seed % 2 == 0 ? -3 : Integer{1} << 63U;
    std::vector<Form> offsets;
    for (std::uint32_t i = 0; i < variables; ++i)
      offsets.push_back(polyhedron.add_variable({least, least + side - 1}) + -least);
    const auto random_form = [&] {
      Form form{{}, Integer(dice.below(13)) - 9};
      for (const Form& offset : offsets) form.add(offset, Integer(dice.below(7)) - 3);
      return form;
    };
    const auto value = [&](const Form& form, int point) {
      Integer sum = form.constant;
      for (const auto& [variable, factor] : form.factors) sum += factor * (least + (point >> (3 * variable)) % side);
      return sum;
    };
    std::vector<Form> inequalities(1 + dice.below(4));
    for (Form& inequality : inequalities) polyhedron.require(inequality = random_form());
    const Form objective = random_form();
    std::optional<Integer> greatest;
    for (int point = 0; point < side * side * side; ++point) {
      if (std::ranges::any_of(inequalities, [&](const Form& form) { return value(form, point) > 0; })) continue;
      greatest = std::max(greatest, std::optional{value(objective, point)});
    }
    BOOST_TEST_REQUIRE((polyhedron.upper_bound(objective) >= greatest));
    BOOST_TEST_REQUIRE((!polyhedron.is_empty() || !greatest));
    exact += polyhedron.upper_bound(objective) == greatest ? 1 : 0;
  }
  BOOST_TEST(exact > scaled(300) * 3 / 4);
}

}  // namespace brainscan::tests

#include <boost/test/unit_test.hpp>
#include <numeric>
#include <random>

#include "checkers/induction/induction.hpp"
#include "checkers/induction/k_induction.hpp"
#include "checkers/induction/pdr/pdr.hpp"
#include "checkers/induction/program/affine_hull.hpp"
#include "checkers/induction/program/invariants.hpp"
#include "tests/induction/random_systems.hpp"
#include "tests/induction/support.hpp"

namespace brainscan::checkers::induction {
namespace {

constexpr unsigned seeds = 300;

Machine machine_of(Board& board) {
  std::optional<Machine> model = machine_of_model(board.program().system);
  return model ? std::move(*model) : machine_of_program(board.program(), {}, [] { return false; });
}

void pdr_alone(Board& board) {
  const Machine machine = machine_of(board);
  Ledger ledger(board, machine);
  run_pdr(machine, ledger);
}

void k_induction_alone(Board& board) {
  Machine machine = machine_of(board);
  Ledger ledger(board, machine);
  KInduction k_induction(machine, ledger);
  while (k_induction.depth() < 6 && !ledger.open_goals().empty()) k_induction.deepen();
}

void guesses_alone(Board& board) {
  Machine machine = machine_of(board);
  Ledger ledger(board, machine);
  if (!machine.is_model()) find_invariants(machine, ledger);
}

/// No verdict may be wrong, and at least `percent` of the checks that are safe must be proved.
void hold_against_exploration(const std::function<ir::System(unsigned)>& make,
                              const std::function<void(Board&)>& prover, unsigned percent, bool finds_failures) {
  unsigned safe = 0;
  unsigned proved = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const ir::System system = make(seed);
    const std::set<ir::CheckId> failing = tests::failing_checks(system);
    const Result result = tests::result_of(system, prover, {.use_passes = seed % 2 == 0});
    for (ir::CheckId check = 0; check < system.checks.size(); ++check) {
      const Verdict verdict = result.checks[check].verdict;
      BOOST_TEST_REQUIRE((verdict != (failing.contains(check) ? Verdict::safe : Verdict::unsafe)));
      if (finds_failures && failing.contains(check)) BOOST_TEST_REQUIRE((verdict == Verdict::unsafe));
      safe += failing.contains(check) ? 0 : 1;
      proved += verdict == Verdict::safe ? 1 : 0;
    }
  }
  BOOST_TEST(safe > seeds / 2);
  BOOST_TEST(proved * 100 >= safe * percent);
}

ir::System plain_model(unsigned seed) { return tests::random_model(seed, false); }
ir::System array_model(unsigned seed) { return tests::random_model(seed, true); }

}  // namespace

BOOST_AUTO_TEST_SUITE(against_exploration)

BOOST_AUTO_TEST_CASE(models) { hold_against_exploration(plain_model, run_induction, 100, true); }
BOOST_AUTO_TEST_CASE(models_with_arrays) { hold_against_exploration(array_model, run_induction, 100, true); }
BOOST_AUTO_TEST_CASE(programs) { hold_against_exploration(tests::random_program, run_induction, 100, true); }

BOOST_AUTO_TEST_CASE(pdr_on_models) { hold_against_exploration(plain_model, pdr_alone, 100, true); }
BOOST_AUTO_TEST_CASE(pdr_on_arrays) { hold_against_exploration(array_model, pdr_alone, 100, false); }
BOOST_AUTO_TEST_CASE(pdr_on_programs) { hold_against_exploration(tests::random_program, pdr_alone, 100, true); }

BOOST_AUTO_TEST_CASE(k_induction_on_arrays) { hold_against_exploration(array_model, k_induction_alone, 50, false); }
BOOST_AUTO_TEST_CASE(guesses_on_programs) { hold_against_exploration(tests::random_program, guesses_alone, 80, false); }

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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers::induction

#include "checkers/engines/explicit/explicit_search.hpp"

#include <boost/test/unit_test.hpp>

#include "checkers/engines/prefix/concrete_prefix.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_programs.hpp"

using namespace brainscan;
using namespace brainscan::tests;
using checkers::Engine;
using checkers::Verdict;

namespace {

/// Until the search gives up, has used `edges`, or has looked at the clock often enough.
checkers::Result search(const ir::System& system, std::uint64_t edges, std::optional<ir::Step> bound = {},
                        int clock_readings = 100'000) {
  return result_of(system, {{checkers::make_concrete_prefix}, {checkers::make_explicit_search}},
                   counted({.engine = Engine::bmc, .bound = bound, .use_passes = !bound}, clock_readings),
                   [&](checkers::ResultStore& store) { store.post_explicit_budget(edges); });
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_explicit_search_misses_no_failure_within_what_it_has_covered) {
  std::size_t compared = 0;
  for (const std::string_view language : {"bf", "cstar", "riscu"}) {
    for (std::uint64_t count = 0; count < scaled(60); ++count) {
      const std::uint64_t seed = first_seed() + count;
      const RandomProgram program{language, seed};
      const checkers::Result result = search(program.system, 300'000, count % 2 == 0 ? 200 : 1'000'000, 100);
      const auto failures = earliest_failures(program.system, witnesses_to_try(program.system, seed), 1000);
      BOOST_CHECK_MESSAGE(contradiction(result, failures).empty(), program.describe());
      for (const auto& [check, step] : failures) {
        const checkers::CheckResult& claim = result.checks[check];
        BOOST_CHECK_MESSAGE(claim.bound < step, program.describe() << "check " << check);
        compared += claim.finding && claim.finding->is_minimal ? 1 : 0;
      }
    }
  }
  BOOST_CHECK_GT(compared, 50U);
}

BOOST_AUTO_TEST_CASE(the_explicit_search_ends_where_no_new_state_is_left) {
  const std::string automaton = "x = next(); while (x != 256) { if (x == 'a') y = (y + 2) % 30; x = next(); }";
  BOOST_CHECK(search(cstar(automaton + "assert(y != 7);"), 10'000'000).verdict == Verdict::safe);
  const ir::System deep = cstar(automaton + "assert(y != 28);");
  const checkers::Result found = search(deep, 10'000'000);
  BOOST_REQUIRE(found.verdict == Verdict::unsafe);
  BOOST_CHECK(result_for(ir::kinds::assertion, deep, found).finding->witness.input ==
              std::vector<std::uint8_t>(14, 'a'));
}

BOOST_AUTO_TEST_CASE(a_state_that_is_reached_sooner_by_a_later_byte_is_followed_again) {
  // The byte 0 is tried first, and takes the long way to the same state.
  const std::string tail = " x = 0; i = 0; assert(next() != 5);";
  const ir::System system = cstar("x = next(); while (x + i < 255) i = i + 1; if (x == 256) return 0;" + tail);
  const auto step_of = [&](const checkers::Result& result) {
    return result_for(ir::kinds::assertion, system, result).finding->step;
  };
  BOOST_CHECK_EQUAL(step_of(search(system, 10'000'000)), step_of(bmc(system)));
}

BOOST_AUTO_TEST_CASE(states_that_differ_only_in_memory_or_in_the_end_of_the_input_stay_apart) {
  const ir::System in_memory = cstar("int* p = malloc(8); *p = next() % 2; next(); assert(*p == 0);");
  BOOST_CHECK(search(in_memory, 10'000'000).verdict == Verdict::unsafe);
  const ir::System ended = cstar("next(); assert(next() != 7);");
  BOOST_CHECK(search(ended, 10'000'000).verdict == Verdict::unsafe);
}

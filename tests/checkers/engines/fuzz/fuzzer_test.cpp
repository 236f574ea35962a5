#include <boost/test/unit_test.hpp>

#include "tests/support/programs.hpp"

using namespace brainscan;
using namespace brainscan::tests;
using checkers::Engine;
using checkers::Verdict;
using Input = std::vector<std::uint8_t>;

namespace {

checkers::Result fuzz(const ir::System& system, std::uint64_t seed = 0) {
  return checkers::check(system, {.engine = Engine::fuzz, .stop_at_first = true, .seed = seed});
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_fuzzer_says_safe_only_after_every_input) {
  const checkers::Result tried_all = fuzz(cstar("x = next(); y = next(); assert(x + y <= 512);"));
  BOOST_CHECK(tried_all.verdict == Verdict::safe);
  BOOST_CHECK_GE(statistic(tried_all, "runs"), 1U + 256 + 256 * 256);
  for (const char* endless : {",[,][!]", ",[][!]"}) {
    BOOST_CHECK(checkers::check(brainfuck(endless), counted({.engine = Engine::fuzz}, 300)).verdict ==
                Verdict::unknown);
  }
  BOOST_CHECK(checkers::check(brainfuck(",+++++!"), counted({.engine = Engine::fuzz, .bound = 3}, 300)).verdict ==
              Verdict::unknown);
}

BOOST_AUTO_TEST_CASE(the_fuzzer_goes_concolic_for_a_needle) {
  const ir::System system =
      cstar("while (i < 6) { x = x * 256 + next() % 256; i = i + 1; } assert(x * 3 != 3 * 121381771832421);");
  const checkers::Result result = fuzz(system);
  BOOST_CHECK(result_for(ir::kinds::assertion, system, result).finding->witness.input ==
              (Input{'n', 'e', 'e', 'd', 'l', 'e'}));
}

BOOST_AUTO_TEST_CASE(the_fuzzer_shrinks_its_findings_and_repeats_with_its_seed) {
  const ir::System system =
      cstar("x = next(); while (x != 256) { if (x == 'a') y = y + 1; x = next(); } assert(y < 5);");
  const checkers::Result result = fuzz(system, 7);
  BOOST_CHECK(result_for(ir::kinds::assertion, system, result).finding->witness.input == Input(5, 'a'));
  BOOST_CHECK_EQUAL(statistic(result, "runs"), statistic(fuzz(system, 7), "runs"));
}

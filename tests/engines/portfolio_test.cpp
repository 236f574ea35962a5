#include <boost/test/unit_test.hpp>

#include "checkers/bmc/bmc.hpp"
#include "checkers/board.hpp"
#include "checkers/run/opening.hpp"
#include "checkers/run/run.hpp"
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
    BOOST_CHECK(checkers::check(brainfuck(endless), {.engine = Engine::fuzz, .timeout = std::chrono::milliseconds{50}})
                    .verdict == Verdict::unknown);
  }
  BOOST_CHECK(checkers::check(brainfuck(",+++++!"),
                              {.engine = Engine::fuzz, .bound = 3, .timeout = std::chrono::milliseconds{50}})
                  .verdict == Verdict::unknown);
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

BOOST_AUTO_TEST_CASE(each_verdict_comes_from_an_engine_that_can_give_it) {
  const checkers::Result endless = checkers::check(brainfuck("+[>+]!"), {});
  BOOST_CHECK(endless.verdict == Verdict::safe);
  BOOST_CHECK(endless.checks[0].engine == Engine::intervals);
}

BOOST_AUTO_TEST_CASE(limits_end_in_no_verdict) {
  const ir::System system = brainfuck("+[>+]!");
  const std::atomic<bool> interrupted = true;
  for (const checkers::Options& options :
       {checkers::Options{.engine = Engine::fuzz, .timeout = std::chrono::milliseconds{1}},
        checkers::Options{.engine = Engine::fuzz, .memory_limit = 1},
        checkers::Options{.engine = Engine::fuzz, .interrupted = &interrupted}}) {
    const checkers::Result result = checkers::check(system, options);
    BOOST_CHECK(result.verdict == Verdict::unknown);
    BOOST_CHECK(!result.checks[0].reason.empty());
  }
}

BOOST_AUTO_TEST_CASE(an_endless_replay_with_a_saturated_step_count_ends_with_the_time) {
  std::string nest = "+";
  for (int level = 0; level < 7; ++level) nest.insert(0, "-[>").append("<-]");
  // Each nest takes over 2^58 steps.
  std::string program;
  for (int count = 0; count < 20; ++count) program += nest;
  const checkers::Result result = checkers::check(brainfuck(program + "!+[]!"), {.timeout = std::chrono::seconds{1}});
  BOOST_CHECK(result.verdict != Verdict::safe);
}

BOOST_AUTO_TEST_CASE(a_check_behind_an_impossible_assumption_is_pointed_out) {
  const ir::System hidden = cstar("x = next(); assume(x > 300); assert(x == 0);");
  const checkers::Result result = checkers::check(hidden, {});
  BOOST_CHECK(result_for(ir::kinds::assertion, hidden, result).is_vacuous);
  const ir::System reached = cstar("x = next(); assume(x > 3); assert(x != 0);");
  BOOST_CHECK(!result_for(ir::kinds::assertion, reached, checkers::check(reached, {})).is_vacuous);
}

BOOST_AUTO_TEST_CASE(bmc_does_not_call_another_engines_finding_minimal_unseen) {
  const ir::System system = cstar("x = next(); y = fib(x); assert(x == 0); assert(y != 3);",
                                  "uint64_t fib(uint64_t n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }");
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options{.bound = 2000};
  checkers::Board board{system, program, options};
  checkers::Opening{board, Engine::bmc}.finish();
  const ir::CheckId late = board.try_witness(Engine::fuzz, {{5}}, 2000).at(0);
  checkers::run_bmc(board);
  BOOST_CHECK(!board.result().checks[late].finding->is_minimal);
}

BOOST_AUTO_TEST_CASE(the_board_refuses_contradictions) {
  const ir::System system = brainfuck("+++!");
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options{.wants_invariants = true};
  checkers::Board proved{system, program, options};
  proved.post_safe(Engine::intervals, 0);
  BOOST_CHECK_THROW(proved.try_witness(Engine::fuzz, {}, 10), checkers::InternalError);
  checkers::Board refuted{system, program, options};
  BOOST_CHECK(refuted.try_witness(Engine::fuzz, {}, 2).empty());
  BOOST_CHECK_EQUAL(refuted.try_witness(Engine::fuzz, {}, 3).size(), 1U);
  BOOST_CHECK_THROW(refuted.post_safe(Engine::intervals, 0), checkers::InternalError);
  BOOST_CHECK_THROW(refuted.post_bound(Engine::bmc, 0, 3), checkers::InternalError);
}

BOOST_AUTO_TEST_CASE(a_loop_goes_on_after_the_numbers_for_blocks_have_run_out) {
  const std::string procedures = "void array() { int a[1]; } void calls() { array(); } void extras(int n, ...) {}";
  for (const std::string statement : {"malloc(8);", "calls();", "extras(1, 2);"}) {
    const ir::System system = cstar("while (i < 200000000) { " + statement + " i = i + 1; } assert(0);", procedures);
    const checkers::Result result =
        checkers::check(system, {.engine = Engine::induction, .timeout = std::chrono::milliseconds{200}});
    BOOST_CHECK_MESSAGE(result_for(ir::kinds::assertion, system, result).verdict != Verdict::safe, statement);
  }
}

BOOST_AUTO_TEST_CASE(results_name_no_location_that_a_pass_has_added) {
  // Loops with so many checks are too large to be fused with what follows them.
  const std::string loop = ",[->" + std::string(50, '+') + "<]";
  const ir::System system = brainfuck(">" + loop + loop + ",[->+>+<<]>[>-<-<,>]>[!]", {.check_range = true});
  BOOST_REQUIRE_GT(ir::optimise(system, {}).system.locations.size(), system.locations.size());
  std::vector<ir::LocationId> named;
  for (const auto& check : checkers::check(system, {.engine = Engine::intervals, .precision = 0}).checks) {
    if (check.alarm) named.insert(named.end(), check.alarm->trace.begin(), check.alarm->trace.end());
  }
  BOOST_REQUIRE(!named.empty());
  BOOST_CHECK_LT(std::ranges::max(named), system.locations.size());
}

BOOST_AUTO_TEST_CASE(a_replay_takes_no_time_for_output_and_a_run_can_be_interrupted_within_a_write) {
  const ir::System system =
      cstar("int* p = malloc(1 << 31); while (i < 1000) { write(1, p, 1 << 31); i = i + 1; } exit(1);");
  BOOST_CHECK(checkers::check(system, {}).verdict == Verdict::unsafe);
  std::atomic<bool> interrupted = false;
  std::size_t written = 0;
  const auto interrupt = [&](ir::Word, std::string_view bytes) {
    written += bytes.size();
    interrupted = true;
  };
  const checkers::RunResult result = checkers::run(system, {.on_output = interrupt, .interrupted = &interrupted});
  BOOST_CHECK(result.end == checkers::RunResult::End::stopped);
  BOOST_CHECK_LT(written, 100'000U);
}

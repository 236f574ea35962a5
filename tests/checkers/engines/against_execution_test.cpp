#include <boost/test/unit_test.hpp>

#include "checkers/check.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_programs.hpp"

// Every engine is held against plain execution and against the others, on seeded random programs. Each check gets a
// fixed amount of work, so these tests do the same on every machine.
namespace {

using namespace brainscan;
using checkers::Engine;
using checkers::Options;
using checkers::Verdict;

constexpr ir::Step step_limit = 3000;
constexpr int clock_readings = 1000;

/// The settings take turns, so that each gets many programs.
std::vector<Options> settings_for(std::uint64_t seed) {
  const bool use_passes = seed % 4 != 1;
  const auto backend = seed % 16 == 2 ? solvers::Backend::z3 : solvers::Backend::automatic;
  std::vector<Options> settings{
      {.engine = Engine::bmc,
       .bound = 5 + seed % 150,
       .use_passes = use_passes,
       .use_concreteness = seed % 8 != 3,
       .edges_before_native_code = seed % 3 == 1 ? 0 : Options{}.edges_before_native_code,
       .solver = {backend}},
      {.engine = Engine::intervals, .precision = static_cast<unsigned>(seed % 3), .use_passes = use_passes},
      {.engine =
           std::array{Engine::bmc, Engine::intervals, Engine::induction, Engine::fuzz, Engine::automatic}[seed % 5],
       .use_passes = seed % 7 != 0,
       .seed = seed},
  };
  for (Options& options : settings) options = tests::counted(options, clock_readings);
  return settings;
}

void hold_engines_against_execution(std::string_view language) {
  std::map<Verdict, std::size_t> verdicts;
  for (std::uint64_t count = 0; count < tests::scaled(200); ++count) {
    const std::uint64_t seed = tests::first_seed() + count;
    const tests::RandomProgram program{language, seed};
    BOOST_TEST_CHECKPOINT(program.describe());
    auto failures = tests::earliest_failures(program.system, tests::witnesses_to_try(program.system, seed),
                                             language == "btor2" ? 40 : step_limit);
    std::vector<checkers::Result> results;
    for (const Options& options : settings_for(seed)) {
      try {
        results.push_back(checkers::check(program.system, options));
      } catch (const checkers::InternalError& error) {
        BOOST_ERROR(program.describe() << name(options.engine) << ": " << error.what());
      }
    }
    // Findings have been replayed, so they are facts too.
    for (const checkers::Result& result : results) {
      for (ir::CheckId check = 0; check < result.checks.size(); ++check) {
        ++verdicts[result.checks[check].verdict];
        const auto& finding = result.checks[check].finding;
        if (finding && (!failures.contains(check) || finding->step < failures[check])) failures[check] = finding->step;
      }
    }
    for (const checkers::Result& result : results) {
      const std::string contradiction = tests::contradiction(result, failures);
      BOOST_CHECK_MESSAGE(contradiction.empty(), program.describe() << contradiction);
    }
  }
  BOOST_CHECK_GT(verdicts[Verdict::safe], 0U);
  BOOST_CHECK_GT(verdicts[Verdict::unsafe], 0U);
}

}  // namespace

BOOST_AUTO_TEST_CASE(engines_agree_on_brainfuck) { hold_engines_against_execution("bf"); }
BOOST_AUTO_TEST_CASE(engines_agree_on_cstar) { hold_engines_against_execution("cstar"); }
BOOST_AUTO_TEST_CASE(engines_agree_on_assembly) { hold_engines_against_execution("riscu"); }
BOOST_AUTO_TEST_CASE(engines_agree_on_btor2) { hold_engines_against_execution("btor2"); }

#include <boost/test/unit_test.hpp>

#include "checkers/run/run.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/random_programs.hpp"

namespace {

using namespace brainscan;

constexpr ir::Step step_limit = 5000;

/// All that can be seen of a run up to the step limit.
std::string transcript(const ir::System& system, const checkers::Witness& witness, bool is_optimised) {
  std::string seen;
  std::string output;
  const auto note = [&](ir::CheckId check, ir::Step step) {
    if (step <= step_limit) seen += std::to_string(check) + "@" + std::to_string(step) + " ";
    return true;
  };
  const auto write = [&](ir::Word, std::string_view bytes) { output += bytes; };
  const checkers::RunResult result = checkers::run(
      system, {.witness = witness,
               .on_output = write,
               .on_failure = note,
               .step_limit = step_limit,
               .use_passes = is_optimised,
               .edges_before_native_code = is_optimised && witness.input.size() % 2 == 0 ? 0 : ~std::uint64_t{0}});
  if (result.steps > step_limit) return seen;
  return seen + "ends at " + std::to_string(result.steps) + " with " + std::to_string(result.exit_code) + " after " +
         output;
}

}  // namespace

BOOST_AUTO_TEST_CASE(passes_and_native_code_change_no_step_failure_or_output) {
  for (const std::string_view language : tests::languages) {
    for (std::uint64_t count = 0; count < tests::scaled(language == "bf" ? 1000 : 200); ++count) {
      const std::uint64_t seed = tests::first_seed() + count;
      const tests::RandomProgram program{language, seed};
      const std::vector<checkers::Witness> witnesses = tests::witnesses_to_try(program.system, seed);
      for (std::size_t index = 0; index < 4; ++index) {
        const std::string plain = transcript(program.system, witnesses[index], false);
        const std::string optimised = transcript(program.system, witnesses[index], true);
        BOOST_REQUIRE_MESSAGE(plain == optimised, program.describe() << plain.substr(0, 300) << "\n"
                                                                     << optimised.substr(0, 300));
      }
    }
  }
}

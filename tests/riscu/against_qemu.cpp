#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/riscu/harness.hpp"
#include "tests/riscu/random_program.hpp"

namespace brainscan::tests {
namespace {

void expect_output(const ir::System& system, const std::string& input, const std::string& expected) {
  const Outcome outcome = run(system, input);
  BOOST_TEST(outcome.fault == "");
  BOOST_TEST(!expected.empty());
  BOOST_TEST(outcome.output.size() == expected.size());
  const auto agreeing = std::ranges::mismatch(outcome.output, expected).in2 - expected.begin();
  BOOST_TEST(static_cast<std::size_t>(agreeing) == expected.size());
}

std::string test_program(std::string_view name) {
  return read_file(std::filesystem::path(BRAINSCAN_SOURCE_DIR) / "tests/riscu/programs" / name);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(against_qemu)

BOOST_AUTO_TEST_CASE(random_sequences_as_executables_and_as_assembly) {
  for (const Target target : all_targets) {
    for (unsigned seed = 0; seed < 3; ++seed) {
      BOOST_TEST_INFO_SCOPE(target.name() << ", seed " << seed);
      std::mt19937_64 random(seed + (target.is_compressed ? 100 : 0));
      const std::string text = random_sequence(random, target.width, 1500);
      // Relaxed code would address the data through gp, which the program does not set.
      const std::string executable = cross_compile(text, ".s", target, "-mno-relax");
      const ir::System loaded = lower(executable);
      const ir::System assembled = lower(fmt::format(".attribute arch, \"{}\"\n{}", target.name(), text));
      for (int round = 0; round < 2; ++round) {
        const std::string input = random_words(random, target.width);
        const std::string expected = output_on_qemu(executable, target, input);
        expect_output(loaded, input, expected);
        expect_output(assembled, input, expected);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(compiled_programs_as_executables_and_as_assembly) {
  const std::string input = "3 4 + 17 * d * 9 s - 5 % 1000003 * 7 / n 13 ^ the quick brown fox jumps over the lazy dog";
  for (const std::string_view name : {"calculator.c", "records.c"}) {
    const std::string text = test_program("runtime.h") + test_program(name);
    for (const Target target : all_targets) {
      for (const std::string flags : {"-O0", "-O2", "-Os -mcmodel=medlow"}) {
        BOOST_TEST_INFO_SCOPE(name << ' ' << target.name() << ' ' << flags);
        const std::string executable = cross_compile(text, ".c", target, flags);
        const std::string expected = output_on_qemu(executable, target, input);
        expect_output(lower(executable), input, expected);
        if (target.is_compressed) continue;
        expect_output(lower(cross_compile(text, ".c", target, flags + " -S -g -DAS_ASSEMBLY")), input, expected);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

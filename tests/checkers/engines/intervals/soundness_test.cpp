// On each rung, no concrete run leaves the invariants or fails a check that was called safe.

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <random>

#include "checkers/engines/intervals/intervals.hpp"
#include "tests/checkers/engines/intervals/audit.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_programs.hpp"

namespace brainscan::tests {
namespace {

constexpr ir::Step step_limit = 600;

/// A few of the usual inputs, and some long ones without a zero, which take tapes and stacks past their summaries.
std::vector<checkers::Witness> some_witnesses(const ir::System& system, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<checkers::Witness> witnesses;
  std::ranges::sample(witnesses_to_try(system, seed), std::back_inserter(witnesses), 12, random);
  for (int i = 0; i < 4 && !ir::has_free_values(system); ++i) {
    std::vector<std::uint8_t>& input = witnesses.emplace_back().input;
    input.resize(system.input_length.value_or(4 + random() % 24));
    std::ranges::generate(input, [&] { return 1 + random() % (i % 2 == 0 ? 3 : 255); });
  }
  return witnesses;
}

void audit_each_rung(const ir::System& system, std::uint64_t seed, Audit& total) {
  const std::vector<checkers::Witness> witnesses = some_witnesses(system, seed);
  for (unsigned rung = 0; rung <= checkers::intervals::highest_rung; ++rung) {
    // Every third program also meets the weaker domains, on the rung that is next in turn.
    const bool is_weaker = seed % 3 == 0 && rung == seed / 3 % (checkers::intervals::highest_rung + 1);
    const std::span all = domains::abstractions();
    const domains::Abstraction& domain = is_weaker ? all[seed / 3 % (all.size() - 1)] : all.back();
    const Audit found = audit(system, domain, rung, witnesses, step_limit);
    BOOST_TEST_REQUIRE(found.complaint.empty(), domain.name << ", rung " << rung << ": " << found.complaint);
    total.sets += found.sets;
    total.proofs += found.proofs;
  }
}

/// Writes records of any number, and walks over them both ways in steps that may not fit.
std::string random_tape_walk(std::uint64_t seed) {
  Dice dice(seed);
  const std::size_t record = 1 + dice.below(3);
  std::string program = std::string(dice.one_in(2) ? record : dice.below(4), '>') + ",[";
  for (std::size_t cell = 1; cell < record; ++cell) program += dice.pick({">", ">+", ">,", ">++"});
  program += ">,]";
  for (int walk = 0; walk < 3; ++walk) {
    const std::string step(dice.one_in(4) ? 1 + dice.below(3) : record, walk % 2 == 0 ? '<' : '>');
    program.append(step).append("[");
    program += dice.pick({"", "", "-", "[-]", ">[![-]]<", ">-[![-]]<", "[->+<]", ">+<"}) + step + "]";
    program += dice.pick({"", "", ">[![-]]<", ">>[![-]]<<", "<[![-]]>"});
  }
  return program;
}

}  // namespace

BOOST_DATA_TEST_CASE(random_runs_stay_within_the_invariants,
                     boost::unit_test::data::make(std::vector(languages.begin(), languages.end())), language) {
  Audit total;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + scaled(40); ++seed) {
    const RandomProgram program(language, seed);
    BOOST_TEST_INFO_SCOPE(program.describe());
    audit_each_rung(program.system, seed, total);
  }
  BOOST_TEST(total.sets > 1000U);
  BOOST_TEST(total.proofs > 10U);
}

BOOST_AUTO_TEST_CASE(walks_over_folded_tapes_stay_within_the_invariants) {
  Audit total;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + scaled(40); ++seed) {
    const std::string program = random_tape_walk(seed);
    BOOST_TEST_INFO_SCOPE(program);
    audit_each_rung(lowered_file("walk.b", program), seed, total);
  }
  BOOST_TEST(total.proofs > 100U);
}

}  // namespace brainscan::tests

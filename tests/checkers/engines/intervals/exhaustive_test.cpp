// Octagons and blocks by allocation site, on random programs that need them, against every run on short inputs.

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "domains/abstraction.hpp"
#include "tests/checkers/engines/intervals/audit.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_programs.hpp"

namespace brainscan::tests {
namespace {

/// All inputs of up to `length` bytes below `alphabet`.
std::vector<checkers::Witness> all_inputs(std::uint8_t alphabet, std::size_t length) {
  std::vector<checkers::Witness> all(1);
  for (std::size_t i = 0; all[i].input.size() < length; ++i) {
    for (std::uint8_t byte = 0; byte < alphabet; ++byte)
      all.emplace_back(checkers::Witness(all[i])).input.push_back(byte);
  }
  return all;
}

/// Odd seeds give C, where the counters may be signed or narrow, and blocks may be freed. Even seeds give C*.
bool is_c(std::uint64_t seed) { return seed % 2 == 1; }

ir::System program(std::uint64_t seed, const std::string& body, const std::string& procedures) {
  if (!is_c(seed)) return cstar(body, procedures);
  return lowered("c",
                 fmt::format("#include <assert.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n{}"
                             "int next(void) {{ int c = getchar(); return c == EOF ? 256 : c; }}\n{}\n"
                             "int main(void) {{ {} x = 0, y = 0, i = 0;\n{}\nreturn 0; }}",
                             seed % 8 == 1 ? "" : "#define malloc(bytes) calloc(1, bytes)\n", procedures,
                             std::array{"int", "int8_t", "int64_t", "int16_t", "uint32_t"}[seed / 2 % 5], body));
}

/// A loop in which each byte of input chooses among three random pieces of code.
template <class Statement>
std::string driven_by_input(Dice& dice, const Statement& statement) {
  std::string text = "for (uint64_t c = next(); c != 256; c = next()) {\n";
  for (int choice = 0; choice < 3; ++choice) {
    text += fmt::format("if (c == {}) {{\n", choice);
    for (std::size_t count = 1 + dice.below(3); count > 0; --count) text += statement() + "\n";
    text += "}\n";
  }
  return text + "}\n";
}

std::string random_counters(std::uint64_t seed) {
  Dice dice(seed);
  const auto operand = [&] { return dice.pick({"x", "y", "i"}); };
  const auto sum = [&] { return operand() + dice.pick({"", "", "", " + 1", " - 1", " + 2", " / 2", " + x", " - y"}); };
  const auto comparison = [&] {
    const std::string left = sum() + dice.pick({" < ", " < ", " <= ", " != "});
    return left + sum();
  };
  const auto statement = [&] {
    const std::string target = operand();
    const std::string other = operand();
    switch (dice.below(5)) {
      case 0: return fmt::format("if ({0} < {1}) {0} = {0} + 1;", target, other);
      case 1: return fmt::format("if ({0} > {1}) {0} = {0} - 1;", target, other);
      case 2: return fmt::format("if ({0} < 1000) {0} = {0} + 1;", target);
      case 3: return fmt::format("if ({0} < {1}) {0} = {0} + ({1} - {0}) / 2;", target, other);
      default: return "if (" + comparison() + ") " + target + " = " + other + dice.pick({"", "", " + 1", " - 1"}) + ";";
    }
  };
  std::string text =
      fmt::format("y = {};\n", dice.pick({"0", "1", "next()", "0 - 2"})) + driven_by_input(dice, statement);
  // A branch of its own for each claim, so that one which fails does not hide the next.
  for (int claim = 0; claim < 3; ++claim) text += fmt::format("if (next() == {}) assert({});\n", claim, comparison());
  return text + "assert(x <= y); assert(i <= y); assert(i <= x);";
}

std::string random_lists(std::uint64_t seed) {
  Dice dice(seed);
  const auto pointer = [&] { return dice.pick({"p", "q", "r"}); };
  const auto statement = [&] {
    const std::string a = pointer();
    const std::string b = pointer();
    const std::string guard = dice.one_in(12) ? "" : fmt::format("if ({}) ", a);
    const std::size_t number = dice.below(3);
    switch (dice.below(12)) {
      case 0:
      case 1: return fmt::format("t = malloc(16); t[0] = {0}; t[1] = (uint64_t) {1}; {1} = t;", number + 1, a);
      case 2:
        return fmt::format("{} = {};", a,
                           dice.pick({"malloc(16)", "malloc(24)", "made(p)", "made(q)", "(uint64_t*) 0"}));
      case 3:
        return is_c(seed) && dice.one_in(2) ? fmt::format("free({0}); {0} = {1};", a, b)
                                            : fmt::format("{} = {};", a, b);
      case 4: return fmt::format("{}{} = (uint64_t*) {}[1];", guard, b, a);
      case 5: return fmt::format("{}{}[1] = (uint64_t) {};", guard, a, b);
      case 6: return fmt::format("{}{}[{}] = {};", guard, a, dice.pick({"0", "0", "0", "2", "c"}), number);
      case 7: return fmt::format("{}assert({}[0] != {});", guard, a, number);
      case 8: return fmt::format("{}assert({} {} {});", guard, a, dice.pick({"==", "!=", "<", ">="}), b);
      case 9: return fmt::format("{}if ({}[0] == {}) assert(!{} || {}[0] == {});", guard, a, number, b, b, number);
      case 10: return fmt::format("assert(length({}, 4) != {});", a, number + 2);
      // An address that is computed from another's bits leads to the next block.
      default:
        return fmt::format("{}{} = (uint64_t*) ((uint64_t) {} + {});", guard, b, a,
                           dice.pick({"0", "8", "68719476736"}));
    }
  };
  return "uint64_t* p = (uint64_t*) 0; uint64_t* q = p; uint64_t* r = p; uint64_t* t;\n" +
         driven_by_input(dice, statement) +
         "if (p) if (p[1]) { t = (uint64_t*) p[1]; assert(t[0] != 0); assert(t[0] < 3); }";
}

constexpr auto list_procedures =
    "uint64_t* made(uint64_t* rest) { uint64_t* n = malloc(16); n[0] = 2; n[1] = (uint64_t) rest; return n; }\n"
    "uint64_t length(uint64_t* n, uint64_t most) { if (!n || !most) return 0;"
    " uint64_t rest = length((uint64_t*) n[1], most - 1); assert(n[0] < 4); return rest + 1; }";

/// Gives the number of programs in which more is proved than with `weaker`.
std::size_t proofs_beyond(const checkers::Options& weaker, std::string (*generate)(std::uint64_t),
                          const char* procedures) {
  const std::vector<checkers::Witness> inputs = all_inputs(3, 5);
  const auto proofs = [](const checkers::Result& result) {
    return std::ranges::count(result.checks, checkers::Verdict::safe, &checkers::CheckResult::verdict);
  };
  std::size_t more = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + scaled(25); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed << ":\n" << generate(seed));
    const ir::System system = program(seed, generate(seed), procedures);
    const checkers::Result result = analyse(system, {.precision = 1 + seed % 7 / 6}, 200'000);
    BOOST_TEST_REQUIRE(contradiction(result, earliest_failures(system, inputs, 10'000)) == "");
    more += proofs(result) > proofs(analyse(system, weaker)) ? 1 : 0;
  }
  return more;
}

}  // namespace

BOOST_AUTO_TEST_CASE(no_run_fails_what_octagons_prove) {
  BOOST_TEST(proofs_beyond({.precision = 1, .domain = &domains::abstractions()[1]}, random_counters, "") >= 2U);
}

BOOST_AUTO_TEST_CASE(no_run_fails_what_allocation_sites_prove) {
  BOOST_TEST(proofs_beyond({.precision = 0}, random_lists, list_procedures) >= 5U);
}

}  // namespace brainscan::tests

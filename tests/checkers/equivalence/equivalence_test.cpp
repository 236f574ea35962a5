#include <boost/test/unit_test.hpp>

#include "checkers/run/run.hpp"
#include "ir/passes/closed_forms.hpp"
#include "ir/passes/optimise.hpp"
#include "tests/checkers/equivalence/programs.hpp"
#include "tests/support/dice.hpp"

namespace brainscan::tests {
namespace {

using checkers::Verdict;

struct Answer {
  std::string grade;  ///< "same", "undecided", or the kind of the first finding.
  std::string input;
  std::shared_ptr<const checkers::Difference> difference;
  bool has_warning = false;
};

Answer compared(const std::string& reference, const std::string& program, const std::string& entry = "",
                int readings = 20'000) {
  checkers::Equivalence question(lowering(reference, {.entry = entry}), lowering(program, {.entry = entry}),
                                 entry.empty() ? ir::Ending::exit_code : ir::Ending::result);
  const checkers::Result result = question.check(counted({.stop_at_first = true}, readings));
  Answer answer{result.verdict == Verdict::safe ? "same" : "undecided"};
  answer.has_warning = !question.system().origin->warnings.empty();
  if (result.verdict != Verdict::unsafe) return answer;
  const checkers::Finding& finding = *result.checks[result.first.value()].finding;
  answer.grade = question.system().checks[*result.first].kind;
  answer.input.assign(finding.witness.input.begin(), finding.witness.input.end());
  answer.difference = finding.difference;
  return answer;
}

std::string mains(const std::string& reference, const std::string& program) {
  return compared(c_main(reference), c_main(program)).grade;
}

std::string functions(const std::string& reference, const std::string& program, int readings = 20'000) {
  return compared("#include <stdlib.h>\n" + reference, "#include <stdlib.h>\n" + program, "f", readings).grade;
}

const std::string copying = "for (int c; (c = getchar()) > 0;) putchar(c);";
const std::string reading_n = "int n; assume(scanf(\"%d\", &n) == 1);";

}  // namespace

BOOST_AUTO_TEST_SUITE(equivalence)

BOOST_AUTO_TEST_CASE(languages_may_differ_and_inputs_have_any_length) {
  BOOST_TEST(compared(c_main(copying), ",[.,]").grade == "same");
  BOOST_TEST(compared(",[.,]", c_main(copying)).grade == "same");
  const Answer answer = compared(c_main(copying), ",[+.,]");
  BOOST_TEST_REQUIRE(answer.grade == "difference");
  BOOST_TEST(answer.input.size() == 1U);
  BOOST_TEST(answer.difference->expected.output == answer.input);
  BOOST_TEST(answer.difference->got.output == std::string(1, static_cast<char>(answer.input[0] + 1)));
}

BOOST_AUTO_TEST_CASE(each_program_has_its_own_position_in_the_input) {
  BOOST_TEST(mains(copying, "for (int c = getchar(), d; c > 0; c = d) { d = getchar(); putchar(c); }") == "same");
  BOOST_TEST(mains("putchar(getchar()); while (getchar() >= 0) {}", "putchar(getchar());") == "same");
  BOOST_TEST(mains("putchar(getchar());", "int c = getchar(); while (getchar() >= 0) {} putchar(c);") == "same");
  BOOST_TEST(mains("putchar(getchar());", "getchar(); putchar(getchar());") == "difference");
}

BOOST_AUTO_TEST_CASE(only_standard_output_and_eight_bits_of_the_exit_code_count) {
  BOOST_TEST(mains("return 1;", "fprintf(stderr, \"%d\", getchar()); return 257;") == "same");
  BOOST_TEST(mains("return 1;", "return 2;") == "difference");
  BOOST_TEST(mains("puts(\"ab\");", "printf(\"ab\");") == "difference");
  BOOST_TEST(mains("printf(\"ab\");", "puts(\"ab\");") == "difference");
  BOOST_TEST(functions("long f(int n) { return n; }", "long f(int n) { return n + (1L << 40); }") == "difference");
}

BOOST_AUTO_TEST_CASE(only_inputs_on_which_the_reference_ends_count) {
  const std::string dividing = "int c = getchar(); putchar(100 / c);";
  BOOST_TEST(mains(dividing, dividing) == "same");
  BOOST_TEST(mains("int c = getchar(); putchar(c ? 100 / c : 0);", dividing) == "division-by-zero");
  BOOST_TEST(mains("int c = getchar(); putchar(c); assume(c == 5);", "putchar(5);") == "same");
  BOOST_TEST(mains("int c = getchar(); putchar(c); while (c != 5) {}", "putchar(5);") != "difference");
  BOOST_TEST(!compared(c_main("assume(getchar() == 5);"), ",").has_warning);
  BOOST_TEST(compared(c_main("assume(getchar() == 500);"), ".").has_warning);
}

BOOST_AUTO_TEST_CASE(a_program_cannot_assume_its_way_out) {
  const Answer answer = compared(c_main("getchar();"), c_main("assume(getchar() != 'x');"));
  BOOST_TEST_REQUIRE(answer.grade == "difference");
  BOOST_TEST(answer.input == "x");
  BOOST_TEST(!answer.difference->got.exit);
}

BOOST_AUTO_TEST_CASE(a_program_must_end_where_the_reference_does) {
  BOOST_TEST(mains("getchar();", "int c = getchar(); while (c == 'x') {}") == "endless-loop");
  BOOST_TEST(mains("assume(getchar() != 'x');", "int c = getchar(); while (c == 'x') {}") == "same");
  const std::string hailstones = "unsigned f(unsigned n) { while (n > 1) n = n & 1 ? 3 * n + 1 : n >> 1; return n; }";
  BOOST_TEST(functions(hailstones, hailstones) == "same");
}

BOOST_AUTO_TEST_CASE(numbers_are_compared_as_numbers_but_judged_as_text) {
  const std::string printing = reading_n + "printf(\"%d\\n\", n);";
  BOOST_TEST(mains(printing, reading_n + "if (n == -1) puts(\"-1\"); else printf(\"%ld\\n\", (long) n);") == "same");
  const Answer answer = compared(c_main(printing), c_main(reading_n + "printf(\"%d\\n\", n == 1234567 ? 0 : n);"));
  BOOST_TEST_REQUIRE(answer.grade == "difference");
  BOOST_TEST(answer.input == "1234567");
  BOOST_TEST(answer.difference->expected.output == "1234567\n");
  BOOST_TEST(mains("printf(\"%d%d\", 1, 23);", "printf(\"%d%d\", 12, 3);") == "same");
  BOOST_TEST(mains(printing, reading_n + "printf(\"%u\\n\", n);") == "difference");
  BOOST_TEST(mains(printing, reading_n + "printf(\"%2d\\n\", n);") == "difference");
}

BOOST_AUTO_TEST_CASE(a_code_only_counts_where_both_read_it_alike) {
  BOOST_TEST(mains("char c = 0; scanf(\" %c\", &c); putchar(c);", "char c = 0; scanf(\"%c\", &c); putchar(c);") ==
             "difference");
  BOOST_TEST(mains(reading_n + "putchar(getchar());", reading_n + "scanf(\" \"); putchar(getchar());") == "difference");
}

BOOST_AUTO_TEST_CASE(programs_that_open_files_are_not_called_the_same) {
  const auto reading = [](const std::string& name) {
    return "uint64_t main() { uint64_t* p; p = malloc(8); read(open(\"" + name + "\", 0, 0), p, 1); return *p; }";
  };
  BOOST_TEST(compared(reading("a"), reading("b"), "", 2000).grade == "undecided");
}

BOOST_AUTO_TEST_CASE(loops_go_round_together) {
  const std::string up = "int f(int n) { int x = 0; for (int i = 0; i < n; i++) x = x >> 1 ^ i; return x; }";
  const std::string down = "int f(int n) { int x = 0, i = 0; for (; n > ";
  BOOST_TEST(functions(up, down + "0; n--) x = i++ ^ x >> 1; return x; }") == "same");
  BOOST_TEST(functions(up, down + "0; n--, i++) x = i ^ x >> (n == 1 && i > 50 ? 2 : 1); return x; }") == "difference");
}

BOOST_AUTO_TEST_CASE(a_series_is_summed_exactly_also_where_it_wraps) {
  for (const std::string type : {"unsigned", "unsigned long"}) {
    const std::string loop = "#include <stdlib.h>\ntypedef " + type + R"( word;
      word f(unsigned char n, unsigned long first, unsigned long rise) {
        word sum = 0, x = first;
        for (word i = 0; i != n; i++) sum += x, x += (word) rise;
        return sum;
      })";
    const ir::System plain = lowering(loop, {.entry = "f"})(checkers::Form::spelled);
    ir::System closed = ir::optimise(plain, {}).system;
    BOOST_TEST_REQUIRE(ir::close_sums(closed));
    Dice dice(1);
    for (std::size_t round = 0; round < 200; ++round) {
      checkers::Witness witness{.input = std::vector<std::uint8_t>(17)};
      for (std::size_t at = 0; at < witness.input.size(); ++at) {
        if (at == 0 || (at - 1) % 8 <= round % 8) witness.input[at] = static_cast<std::uint8_t>(dice.below(256));
      }
      const checkers::RunOptions options{.witness = witness, .use_passes = false};
      BOOST_TEST_REQUIRE(checkers::run(closed, options).exit_code == checkers::run(plain, options).exit_code);
    }
  }
}

BOOST_AUTO_TEST_CASE(recursions_are_compared_by_induction) {
  const std::string mixing = "unsigned f(unsigned n) { return n == 0 ? 1 : f(n - 1) << 1 ^ n; }";
  const auto with_case = [](const std::string& first) {
    return "unsigned f(unsigned n) { " + first + " if (n) return n ^ f(n - 1) << 1; return 1; }";
  };
  BOOST_TEST(functions(mixing, with_case("if (n == 1) return 3;")) == "same");
  BOOST_TEST(functions(mixing, with_case("if (n == 900000000) return 0;"), 2000) == "undecided");
  BOOST_TEST(functions(mixing, with_case("if (n == 900000000) exit(3);"), 2000) == "undecided");
  BOOST_TEST(functions(mixing, with_case("if (n == 900000000) return f(n);"), 2000) != "same");
  BOOST_TEST(functions(mixing, "unsigned calls;" + with_case("if (++calls == 900000000) return 0;"), 2000) ==
             "undecided");
}

BOOST_AUTO_TEST_CASE(the_hypothesis_covers_only_calls_that_the_reference_has_made_alike) {
  // No run gets to the bottom of these recursions in time.
  const auto deep = [](const std::string& bottom, const std::string& call) {
    return "unsigned g; unsigned r(unsigned n, unsigned a) { return n ? r(n - 1, a) : " + bottom +
           "; } unsigned f(unsigned n) { if (n < 900000000) return 0; return " + call + "; }";
  };
  BOOST_TEST(functions(deep("a + g", "r(n, 1)"), deep("g + a", "r(n, 1)")) == "same");
  BOOST_TEST(functions(deep("a", "r(n, 1)"), deep("a", "r(n, 2)"), 1000) == "undecided");
  BOOST_TEST(functions(deep("g", "g = 1, r(n, 1)"), deep("g", "g = 2, r(n, 1)"), 1000) == "undecided");
  BOOST_TEST(functions(deep("1 / a", "0"), deep("1 / a", "r(n, 0), 0"), 1000) == "undecided");
}

BOOST_AUTO_TEST_CASE(a_pointer_from_a_recursive_call_keeps_to_its_row) {
  const auto with = [](const std::string& pointer) {
    return "#include <stdio.h>\nint m[2][2]; int* f(int n) { return n == 77777 ? " + pointer +
           " : n <= 0 ? m[1] : f(n - 1); } int main() { " + reading_n + "assume(n >= 80000); return *f(n); }";
  };
  BOOST_TEST(compared(with("m[1]"), with("m[0] + 2"), "", 3000).grade != "same");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(c_programs, Shell)

BOOST_AUTO_TEST_CASE(a_report_names_the_language) {
  const std::string program = "int main() { int x = -1; if (x < 0) return 10 / (x + 1); return 0; }";
  write("a.c", program);
  const Ran as_c = sh("brainscan check a.c");
  BOOST_TEST(as_c.status == 1);
  BOOST_TEST(has(as_c.out, "x = -1"));
  BOOST_TEST(has(as_c.out, "the language is C,"));
  const Ran as_cstar = sh("brainscan check a.c --lang cstar");
  BOOST_TEST(as_cstar.status == 0);
  BOOST_TEST(has(as_cstar.out, "the language is C*"));
  BOOST_TEST(has(as_cstar.out, "int and char are unsigned words"));
  write("b.c", "int main() { return 1 < -1; }");
  BOOST_TEST(sh("brainscan check b.c --strict").status == 1);
  write("part.c", "void nothing() {}");
  write("rest.c", "uint64_t main() { nothing(); return 0; }");
  BOOST_TEST(has(sh("brainscan check --join part.c rest.c").out, "the language is C*"));
}

BOOST_AUTO_TEST_CASE(text_in_another_language_is_not_taken_for_brainfuck) {
  for (const auto& [text, language] :
       {std::pair{"int main() { return 10 / 0; }", "c"}, std::pair{"uint64_t f() { }", "cstar"},
        std::pair{"li a7, 93; ecall", "riscu"}, std::pair{"1 sort bitvec 1", "btor2"}}) {
    const Ran ran = sh(std::string("brainscan check -e '") + text + "'");
    BOOST_TEST(ran.status == 2);
    BOOST_TEST(has(ran.err, std::string("--lang ") + language + ","));
  }
  BOOST_TEST(sh("brainscan check -e 'read (a byte), [then] stop'").status == 0);
}

BOOST_AUTO_TEST_CASE(a_fault_that_is_left_out_still_ends_its_run) {
  write("a.c",
        "int main() { int x = __VERIFIER_nondet_int(); int y = 1 / x; assert(x != 0); assert(x != 5); return x + 1; }");
  const auto kinds = [&](const std::string& options) {
    const auto report = nlohmann::json::parse(sh("brainscan check a.c --format json " + options).out);
    std::string all;
    for (const auto& check : report["engines"][0]["checks"])
      all += std::string(check["kind"]) + (check.contains("vacuous") ? " vacuously " : " ") +
             std::string(check["verdict"]) + "; ";
    return all;
  };
  BOOST_TEST(kinds("--only assertion") == "assertion safe; assertion unsafe; ");
  BOOST_TEST(kinds("--skip assertion,nonzero-exit") == "division-by-zero unsafe; signed-overflow unsafe; ");
  BOOST_TEST(kinds("--only assertion,signed-overflow --skip assertion") == "signed-overflow unsafe; ");
  BOOST_TEST(sh("brainscan check '<!' --skip pointer-underflow").status == 0);
  BOOST_TEST(has(sh("brainscan check a.c --only overflow").err, "signed-overflow"));
}

BOOST_AUTO_TEST_CASE(a_finding_at_another_entry_can_be_replayed) {
  write("a.c", "int f(short a, int b) { assert(a != -2 || b != 3); return 7; }");
  BOOST_TEST(has(sh("brainscan check a.c").err, "--entry"));
  BOOST_TEST(has(sh("brainscan check a.c --entry f").out, "brainscan run a.c --entry f --input feff03"));
  BOOST_TEST(has(sh("brainscan run a.c --entry f --input feff03").err, "assertion"));
  BOOST_TEST(has(sh("brainscan check '+' --entry f").err, "--entry is for C and C*"));
}

BOOST_AUTO_TEST_CASE(numbers_are_shown_as_the_text_to_type) {
  write("a.c", R"(#include <stdio.h>
    int main(void) {
      int a[2]; long n;
      if (scanf("%d,%d %ld", &a[0], &a[1], &n) == 3 && a[0] == -123456 && a[1] == 7 && n == 2 && getchar() == 'x') return a[n];
      printf("%d\n", 1);
    })");
  BOOST_TEST(has(sh("brainscan check a.c --only invalid-memory-access -o a.html; brainscan check a.c --first").out,
                 "\"-123456,7 2x\""));
  BOOST_TEST(has(sh("brainscan run a.c --input $(printf %s -123456,7 ' 2x' | od -An -tx1 | tr -d ' ')").err,
                 "offset 8 of a (8 bytes"));
}

BOOST_AUTO_TEST_CASE(sets_and_traces_show_values_by_their_types) {
  write("a.c",
        "int main() { int a[4] = {0}, *p = a + 1, x = -1; while (getchar() > 0 && x < 5) x++; return *p + x / 9; }");
  const Ran ran = sh("brainscan check a.c --engine intervals --precision 0 --invariants");
  BOOST_TEST(has(ran.out, "x ∈ [-1,5]"));
  BOOST_TEST(lacks(ran.out, "0x"));
  const Ran traced = sh("brainscan run a.c --trace");
  BOOST_TEST(has(traced.err, "p = &a[1]"));
  BOOST_TEST(has(traced.err, "x = -1"));
}

BOOST_AUTO_TEST_CASE(block_numbers_hide_no_deep_recursion) {
  write("a.c",
        "uint64_t n; void f(uint64_t d) { uint64_t a[1]; a[0] = 0; n = n + 1; assert(n < 500000000); if (d) { f(d - "
        "1); f(d - 1); } }"
        "uint64_t main() { f(28); return 0; }");
  BOOST_TEST(sh("brainscan check a.c --engine intervals --precision 1 --timeout 2").status == 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

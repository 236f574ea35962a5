#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(equiv, Shell)

BOOST_AUTO_TEST_CASE(a_difference_has_both_runs_and_replays) {
  write("reference.c", "#include <stdio.h>\nint main() { putchar(getchar() == 'x' ? 'y' : 'n'); return 259; }");
  const Ran ran = sh("brainscan equiv reference.c -e '++++++++++[>+++++++++++<-]>.' --format json --first");
  BOOST_TEST(ran.status == 1);
  const auto report = nlohmann::json::parse(ran.out);
  BOOST_TEST(report["question"] == "equiv");
  BOOST_TEST(report["reference"] == "reference.c");
  BOOST_TEST(report["grade"] == "differs");
  const nlohmann::json& check = report["engines"][0]["checks"].back();
  BOOST_TEST(check["kind"] == "difference");
  BOOST_TEST(check["expected"] == nlohmann::json({{"output", check["input"] == "78" ? "79" : "6e"}, {"exit", 3}}));
  BOOST_TEST(check["got"] == nlohmann::json({{"output", "6e"}, {"exit", 0}}));
}

BOOST_AUTO_TEST_CASE(kmin_does_not_hide_what_a_proof_rests_on) {
  write("opens.cstar", R"(uint64_t main() { open("data", 0, 0); return 0; })");
  BOOST_TEST(sh("brainscan equiv opens.cstar opens.cstar --kmin 100 --timeout 1").status == 3);
}

BOOST_AUTO_TEST_CASE(a_descriptor_has_32_bits) {
  write("wide.cstar", R"(uint64_t main() { write(4294967297, "A", 1); return 0; })");
  BOOST_TEST(sh("brainscan run wide.cstar").out == "A");
  BOOST_TEST(sh("brainscan equiv -e '+' wide.cstar").status == 1);
}

BOOST_AUTO_TEST_CASE(a_loop_on_a_misread_code_is_no_endless_run) {
  write("number.c", R"(int main() { int n; assume(scanf("%d", &n) == 1 && n >= 1 && n <= 9); })");
  write("digit.c",
        "int main() { int c; do c = getchar(); while (c >= 0 && (c < '1' || c > '9'));"
        "for (int i = 0; i < 100; i += c < 0 ? 0 : c - '0'); }");
  const int status = sh("brainscan equiv number.c digit.c --engine fuzz --timeout 1").status;
  BOOST_TEST((status == 0 || status == 3));
}

BOOST_AUTO_TEST_CASE(the_reference_is_whatever_comes_first) {
  write("faulty.b", "<");
  BOOST_TEST(sh("brainscan equiv -e '+' faulty.b").status == 1);
  const Ran ran = sh("brainscan equiv faulty.b -e '+'");
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(has(ran.out, "no input counts"));
}

BOOST_AUTO_TEST_CASE(a_program_whose_results_were_not_compared_is_not_called_the_same) {
  const std::string text = sh("brainscan equiv ',.' ',+.' --skip difference").out;
  BOOST_TEST(has(text, "safe: the results were not compared (it has no check of the chosen kinds;"));
  BOOST_TEST(has(sh("brainscan equiv ',.' ',+.' ',[-].' --only endless-loop").out, "2 programs: 2 not compared"));
}

BOOST_AUTO_TEST_CASE(an_entry_is_compared_by_its_result) {
  write("old.c", "int f(int a, int b) { return a < b ? -1 : a > b; }");
  write("new.c", "int f(int a, int b) { return (a > b) - (a < b); }");
  write("bad.c", "int f(int a, int b) { return a == 7 && b == 9 ? 255 : (a > b) - (a < b); }");
  BOOST_TEST(has(sh("brainscan equiv old.c new.c --entry f").out, "safe: same as the reference"));
  BOOST_TEST(has_pattern(sh("brainscan equiv old.c bad.c --entry f").out, "expected +result -1\n +got +result 255\n"));
}

BOOST_AUTO_TEST_CASE(an_exit_is_no_result) {
  write("gives.c", "int f(int a) { return a == 5 ? 3 : 134; }");
  write("exits.c", "int f(int a) { if (a == 5) exit(3); return 134; }");
  write("wraps.c", "int f(int a) { if (a == 5) exit(259); return 134; }");
  write("aborts.c", "int f(int a) { if (a == 5) return 3; abort(); }");
  BOOST_TEST(
      has_pattern(sh("brainscan equiv gives.c exits.c --entry f").out, "expected +result 3\n +got +exit code 3\n"));
  BOOST_TEST(has(sh("brainscan equiv gives.c aborts.c --entry f --format json").out, R"("exit":134,"exited":true)"));
  BOOST_TEST(has(sh("brainscan equiv exits.c wraps.c --entry f").out, "safe: same as the reference"));
}

BOOST_AUTO_TEST_CASE(some_of_the_checks_do_not_make_a_program_the_same) {
  write("faulty.b", "<");
  for (const std::string selection : {"--only difference", "--skip pointer-underflow"})
    BOOST_TEST(
        has(sh("brainscan equiv -e '+.' faulty.b " + selection).out, "safe: agrees with the reference wherever"));
}

BOOST_AUTO_TEST_CASE(entries_that_cannot_be_compared_are_refused) {
  write("two.c", "int f(int x, int y) { return y; }");
  write("one.c", "int f(long x) { return x >> 32; }");
  write("a.c", "char* f(int x) { return \"a\"; }");
  write("b.c", "char* f(int x) { return \"b\"; }");
  BOOST_TEST(has(sh("brainscan equiv two.c one.c --entry f").err, "is integer(64) here, but integer(32, 32) in"));
  BOOST_TEST(has(sh("brainscan equiv a.c b.c --entry f").err, "gives a pointer"));
}

BOOST_AUTO_TEST_CASE(a_spreadsheet_gets_grades_and_no_formulas) {
  sh("mkdir class");
  write("class/=1+1.c", "#include <stdio.h>\nint main() { puts(\"=2+2\"); }");
  write("class/broken.c", "int main() { return 0 }");
  write("class/right.b", "+");
  const Ran ran = sh("cd class && brainscan equiv right.b * --format csv");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(has(ran.out, ",grade,expected,got"));
  BOOST_TEST(has_pattern(ran.out, "\n\"'=1\\+1.c\",unsafe,.*\"differs\",\"\"\"\"\"\",\"\"\"=2\\+2\\\\n\"\"\""));
  BOOST_TEST(has_pattern(ran.out, "\n\"broken.c\",error,.*\"does not compile\""));
  BOOST_TEST(has_pattern(ran.out, "\n\"right.b\",safe,.*\"same\""));
}

BOOST_AUTO_TEST_CASE(a_reference_is_read_once_and_its_errors_are_its_own) {
  BOOST_TEST(sh("echo ',.' | brainscan equiv - ',.' ',+-.'").status == 0);
  write("broken.c", "int main() { return 0 }");
  const Ran ran = sh("brainscan equiv broken.c + ++");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(ran.out == "");
  BOOST_TEST(has(ran.err, "broken.c:1:"));
}

BOOST_AUTO_TEST_CASE(wrong_calls_are_refused) {
  BOOST_TEST(has(sh("brainscan equiv samples/bf/add.b").err, "needs a reference, and a program"));
  BOOST_TEST(has(sh("brainscan equiv samples/btor2/gray.btor2 +").err, "BTOR2 model never ends"));
  write("a.c", "uint64_t main() { return 0; }");
  write("b.c", "uint64_t main() { return 1; }");
  const Ran ran = sh("brainscan compare a.c b.c");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(has(ran.err, "brainscan equiv a.c b.c"));
}

BOOST_AUTO_TEST_CASE(the_demo_proves_refutes_and_gives_up) {
  const std::string out = sh("cd build && brainscan demo equiv").out;
  BOOST_TEST(has(out, "demo:shift.b: safe: same as the reference"));
  BOOST_TEST(has(out, "demo:shift_late.b: unsafe: differs on this input"));
  BOOST_TEST(has(out, "demo:hailstones.c: unknown"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

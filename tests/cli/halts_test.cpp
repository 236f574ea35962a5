#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace brainscan::tests {
namespace {

constexpr std::string_view stuck_on_choices = R"(int __VERIFIER_nondet_int(void);
int main(void) {
  for (int i = 0; i < 3; i++)
    while (__VERIFIER_nondet_int() == 7) {}
  return 1;
})";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(halts, Shell)

BOOST_AUTO_TEST_CASE(json_names_the_inner_loop_and_the_choices_that_recur) {
  write("stuck.c", std::string(stuck_on_choices));
  const Ran ran = sh("brainscan halts stuck.c --format json");
  BOOST_TEST(ran.status == 1);
  const auto report = nlohmann::json::parse(ran.out);
  BOOST_TEST(report["question"] == "halts");
  BOOST_TEST(report["engines"][0]["checks"].size() == 2U);
  for (const auto& check : report["engines"][0]["checks"]) {
    BOOST_TEST(check["kind"] == "endless-loop");
    BOOST_TEST(check["stuck_at"]["line"] == 4);
    BOOST_TEST(check["repeat"].get<std::string>().starts_with("07000000"));
  }
  BOOST_TEST(sh("brainscan run stuck.c --input 07000000 -k 1000").status !=
             sh("brainscan run stuck.c --repeat 07000000 -k 1000").status);
}

BOOST_AUTO_TEST_CASE(one_endless_run_is_one_finding) {
  write("stuck.c", std::string(stuck_on_choices));
  BOOST_TEST(has(sh("brainscan halts stuck.c").out, "the loop at 4:5 inside it runs for ever"));
  BOOST_TEST(has(sh("brainscan halts stuck.c --format csv").out, "the loop at 4:5 runs for ever"));
  BOOST_TEST(nlohmann::json::parse(sh("brainscan halts stuck.c --format sarif").out)["runs"][0]["results"].size() ==
             1U);
}

BOOST_AUTO_TEST_CASE(a_recursion_that_completes_no_step_is_reported_in_each_format) {
  write("deep.c",
        "#include <stdio.h>\nunsigned f(unsigned n) { return n * f(n - 1); }\n"
        "int main(void) { unsigned n = 0; scanf(\"%u\", &n); return f(n); }");
  for (const std::string format : {"text", "json", "sarif", "html"})
    BOOST_TEST(sh("brainscan halts deep.c --format " + format).status == 1, format);
}

BOOST_AUTO_TEST_CASE(the_input_for_scanf_is_text) {
  write("sum.c", "#include <stdio.h>\nint main(void) { int n = 0; do scanf(\"%d\", &n); while (n == 12); }");
  BOOST_TEST(has(sh("brainscan halts sum.c").out, "\"12\""));
}

BOOST_AUTO_TEST_CASE(exit_codes_marks_and_faults_do_not_count) {
  BOOST_TEST(has(sh("brainscan halts '!,[-]<'").out, "halts on every input"));
  BOOST_TEST(has(sh("brainscan halts --lang c -e 'int main(void) { return 1; }'").out, "it has no loop"));
}

BOOST_AUTO_TEST_CASE(compare_starts_with_an_engine_that_can_answer) {
  BOOST_TEST(sh("brainscan compare --question halts '+[>+]' -k 100").status == 1);
}

BOOST_AUTO_TEST_CASE(a_model_is_refused) {
  const Ran ran = sh("brainscan halts samples/btor2/counter.btor2");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(has(ran.err, "BTOR2"));
}

BOOST_AUTO_TEST_CASE(a_loop_that_reads_numbers_ends_with_the_input) {
  write("p.s", "again: li a7, 5\necall\nj again\n");
  BOOST_TEST(sh("brainscan halts p.s --machine rars --bits 32").status == 0);
}

BOOST_AUTO_TEST_CASE(a_loop_does_not_end_by_filling_a_simulators_heap) {
  write("p.s", "again: li a0, 100000\nli a7, 9\necall\nj again\n");
  const Ran ran = sh("brainscan halts p.s --machine rars --bits 32 --timeout 0.3");
  BOOST_TEST((ran.status == 1 || ran.status == 3), ran.out << ran.err);
}

BOOST_AUTO_TEST_CASE(a_return_from_main_needs_no_ranking) {
  write("return.s", ".globl main\nmain: li a0, 0\nret\n");
  BOOST_TEST(sh("brainscan halts return.s --machine venus --engine induction").status == 0);
}

BOOST_AUTO_TEST_CASE(typed_input_is_replayed_with_the_loops_in_closed_form) {
  write("late.c", R"(int main() { unsigned long n; if (scanf("%lu", &n) != 1 || n < 1UL << 50) return 0;
                     for (unsigned long i = 0; i < n; i++); while (1); })");
  BOOST_TEST(sh("brainscan halts late.c --first").status == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

#include "tests/cli/shell.hpp"

// What the page does in a browser is tested in web/tests/.
namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(page, Shell)

BOOST_AUTO_TEST_CASE(it_needs_no_other_file) {
  const std::string page = sh("brainscan compare samples/bf/secret.b --format html").out;
  BOOST_TEST(has(page, "default-src 'none'"));
  for (const std::string reference : {" src=", " href=", "url(", "\nimport "}) BOOST_TEST(lacks(page, reference));
}

BOOST_AUTO_TEST_CASE(it_needs_no_other_program) {
  const Ran ran = sh("PATH=$PWD/build brainscan check ',[]!' --format html");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(has(ran.out, R"("label":"tape[cursor] != 0")"));
  BOOST_TEST(has(ran.out, R"("isComplete":true)"));
}

BOOST_AUTO_TEST_CASE(a_run_is_recorded_to_its_end_in_each_language_and_for_each_question) {
  for (const std::string words : {"check samples/cstar/stack.c", "check samples/riscu/overflow.s --engine bmc -k 30",
                                  "check samples/btor2/memory.btor2", "halts samples/lecture/forever.b",
                                  "equiv samples/bf/hello.b samples/bf/add.b"}) {
    const std::string page = sh("brainscan " + words + " --format html").out;
    BOOST_TEST(has(page, R"("isComplete":true)"));
    BOOST_TEST(lacks(page, R"("isComplete":false)"));
  }
}

BOOST_AUTO_TEST_CASE(it_stays_small_if_one_step_writes_megabytes) {
  write("fill.c", "#include <string.h>\nchar a[200000];\nint main(void) { memset(a, 1, sizeof a); return a[5]; }");
  const Ran ran = sh("brainscan check fill.c --engine fuzz --format html");
  BOOST_TEST(has(ran.out, R"("isComplete":true)"));
  BOOST_TEST(ran.out.size() < 1'000'000U);
}

BOOST_AUTO_TEST_CASE(sets_and_a_plot_do_not_use_up_the_limits_after_a_quick_proof) {
  // The time limit is longer than the shell lets a script run.
  for (const auto& [options, part] : {std::pair{"--format html", "\"growth\":[{"}, {"--invariants", "cursor"}}) {
    const Ran ran = sh(std::string("brainscan check '+[>+]!' --timeout 1000 ") + options);
    BOOST_TEST(ran.status == 0);
    BOOST_TEST(has(ran.out, part));
  }
}

BOOST_AUTO_TEST_CASE(of_a_large_graph_it_draws_the_end_of_the_path) {
  std::string loops;
  for (int loop = 0; loop < 200; ++loop) loops += "+[-]";
  write("loops.b", loops + '!');
  BOOST_TEST(has(sh("brainscan loops.b --format html").out, "These are the last 250 on the way"));
}

BOOST_AUTO_TEST_CASE(a_finding_in_a_huge_program_has_its_input_and_no_run) {
  write("huge.b", ",-[" + std::string(200'001, '.') + "[-]!]");
  const Ran page = sh("brainscan check huge.b --format html");
  BOOST_TEST(page.status == 1);
  BOOST_TEST(has(page.out, "The program is too large to draw"));
  BOOST_TEST(has(page.out, "brainscan run huge.b --input"));
  BOOST_TEST(!has(page.out, R"("run":{)"));
  const Ran log = sh("brainscan check huge.b --format sarif");
  BOOST_TEST(has(log.out, "brainscan run huge.b --input"));
  BOOST_TEST(!has(log.out, "codeFlows"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

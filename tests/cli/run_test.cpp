#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(run, Shell)

BOOST_AUTO_TEST_CASE(a_program_has_real_input_and_output) {
  BOOST_TEST(sh("brainscan run samples/bf/hello.b").out == "Hello\n");
  BOOST_TEST(sh("printf stressed | brainscan run samples/bf/reverse.b").out == "desserts");
  BOOST_TEST(sh("brainscan run samples/bf/reverse.b --input 6F6e").out == "no");
}

BOOST_AUTO_TEST_CASE(the_status_is_the_programs_own_or_1_after_a_fault) {
  write("count.c", "uint64_t main(uint64_t argc, uint64_t* argv) { return 256 + 40 + argc; }");
  const Ran plain = sh("brainscan run count.c -- --help -k");
  BOOST_TEST(plain.status == 43);
  BOOST_TEST(plain.out + plain.err == "");
  const Ran replay = sh("brainscan run count.c --input ''");
  BOOST_TEST(replay.status == 41);
  BOOST_TEST(has(replay.err, "nonzero-exit at step 0"));
  const Ran fault = sh("brainscan run '+<'");
  BOOST_TEST(fault.status == 1);
  BOOST_TEST(has(fault.err, "1:2: pointer-underflow at step 1"));
  const Ran mark = sh("brainscan run '!+!'");
  BOOST_TEST(mark.status == 0);
  BOOST_TEST(mark.err == "<text>:1:1: mark at step 0\n<text>:1:3: mark at step 2\n");
}

BOOST_AUTO_TEST_CASE(a_trace_shows_each_step_and_what_it_changes) {
  BOOST_TEST(has_pattern(sh("brainscan run ',>+.' --input 07 --trace").err,
                         "^ +0 +0 +,\n +-> tape\\[0\\] = 7\n +1 +1 +>\n +-> cursor = 1\n +2 +2 +\\+\n +-> tape\\[1\\] "
                         "= 1\n +3 +3 +\\.\n$"));
}

BOOST_AUTO_TEST_CASE(a_trace_shows_a_global_that_is_assigned_between_two_steps) {
  write("late.c", "int a; int b; int f() { a = 3; return 4; }\nint main() { b = f(); return 0; }");
  BOOST_TEST(has_pattern(sh("brainscan run late.c --trace").err, "-> a = 3\n.*\n +-> b = 4\n"));
}

BOOST_AUTO_TEST_CASE(an_endless_run_can_be_stopped) {
  BOOST_TEST(sh("brainscan run '+[]' -k 100").status == 3);
  BOOST_TEST(sh("timeout --preserve-status -s INT 0.5 brainscan run '+[]'").status == 130);
}

BOOST_AUTO_TEST_CASE(the_time_limit_stops_a_run_whatever_it_is_doing) {
  for (const std::string script : {
           "brainscan run '+.[]' --timeout 0.5",
           "mkfifo silent; brainscan run '+.,.' --timeout 0.5 <> silent",
           "mkfifo unread; printf '\\1'; brainscan run '+[.]' --timeout 0.5 1<> unread",
       }) {
    const Ran ran = sh(script);
    BOOST_TEST(ran.status == 3, script);
    BOOST_TEST(ran.out == "\1");
    BOOST_TEST(has(ran.err, "the time is up"));
  }
  BOOST_TEST(sh("brainscan run samples/bf/hello.b --timeout 100").status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(export_model, Shell)

BOOST_AUTO_TEST_CASE(a_trace_ends_with_its_reader) {
  BOOST_TEST(sh("{ brainscan run '+[]' --trace 2>&1; echo $? > status; } | head -n 1 > /dev/null; cat status").out ==
             "2\n");
}

BOOST_AUTO_TEST_CASE(the_listing_shows_the_passes_unless_they_are_off) {
  const std::string fused = sh("brainscan export '+>+>+.' --to ir").out;
  const std::string plain = sh("brainscan export '+>+>+.' --to ir --no-passes").out;
  BOOST_TEST(has(plain, "cursor := cursor + 1"));
  BOOST_TEST(fused.size() < plain.size());
}

BOOST_AUTO_TEST_CASE(graphviz_reads_the_graph_of_each_language) {
  for (const std::string program : {"samples/bf/secret.b", "samples/lecture/collatz.c", "samples/lecture/bound.s"}) {
    const Ran ran = sh("brainscan export " + program + " -o graph.dot && dot -Tplain graph.dot");
    BOOST_TEST(ran.status == 0);
    BOOST_TEST(ran.err == "");
    BOOST_TEST(has(ran.out, "\nedge "));
  }
}

BOOST_AUTO_TEST_CASE(a_model_read_back_fails_at_the_same_step) {
  BOOST_TEST(
      has(sh("brainscan export '+++!' -o m.btor2 && brainscan m.btor2 --engine bmc").out, "at step 3, and no sooner"));
}

BOOST_AUTO_TEST_CASE(formulas_are_written_in_their_formats) {
  BOOST_TEST(has(sh("brainscan export samples/bf/secret.b --to smt2 -k 200").out, "(check-sat)"));
  BOOST_TEST(has(sh("brainscan export samples/bf/secret.b --to dimacs -k 200").out, "\np cnf "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

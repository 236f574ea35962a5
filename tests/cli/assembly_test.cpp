#include "tests/cli/shell.hpp"

namespace brainscan::tests {

BOOST_FIXTURE_TEST_SUITE(assembly, Shell)

BOOST_AUTO_TEST_CASE(a_verdict_that_depends_on_the_width_needs_it) {
  write("p.s", "li t0, 0x80000000\nsrai t0, t0, 31\naddi t0, t0, 1\ndivu t0, t0, t0\nli a7, 93\necall\n");
  const Ran open = sh("brainscan check p.s");
  BOOST_TEST(open.status == 2);
  BOOST_TEST(has(open.err, "p.s:4:1: error: the file does not show its width"));
  BOOST_TEST(has(open.err, "division-by-zero is unsafe with --bits 32, and safe with --bits 64"));
  BOOST_TEST(sh("brainscan check p.s --bits 64").status == 0);
  BOOST_TEST(has(sh("brainscan run p.s").err, "warning: the file does not show its width"));
  BOOST_TEST(lacks(sh("brainscan run p.s --bits 64").err, "warning"));
  const Ran narrow = sh("brainscan check p.s --bits 32 --machine linux");
  BOOST_TEST(narrow.status == 1);
  BOOST_TEST(has(narrow.out, "brainscan run p.s --bits 32 --machine linux --input"));
  BOOST_TEST(has(narrow.out, "the machine is linux, with 32 bits"));
  write("q.s", "li t0, 1\ndivu t0, t0, t0\nli a7, 93\necall\n");
  BOOST_TEST(sh("brainscan check q.s").status == 0);
}

BOOST_AUTO_TEST_CASE(a_width_is_not_silently_ignored_for_c) {
  write("p.c", "int main(void) { return sizeof(long) != 8; }");
  BOOST_TEST(has(sh("brainscan check p.c --bits 32").err, "only apply to assembly"));
}

BOOST_AUTO_TEST_CASE(a_report_lists_what_it_assumes_of_system_calls) {
  const std::string report = sh("brainscan check samples/riscu/histogram.s --format json").out;
  BOOST_TEST(has(report, "read never fails, and gives fewer bytes than asked for only at the input's end"));
  BOOST_TEST(has(sh("brainscan check samples/riscu/hello.s --format json").out, "write never fails"));
}

BOOST_AUTO_TEST_CASE(a_live_read_gives_what_is_there) {
  write("p.s", "li a0, 0; addi sp, sp, -64; mv a1, sp; li a2, 64; li a7, 63; ecall; li a7, 93; ecall");
  // The shell keeps the pipe open, so a read that waited for more would never end.
  BOOST_TEST(sh("mkfifo pipe; exec 3<>pipe; echo abc >&3; timeout 60 brainscan run p.s <&3").status == 4);
  write("q.s", "li a0, 0; mv a1, sp; li a2, 1; li a7, 63; ecall; li a0, 0; ecall; li a7, 93; ecall");
  BOOST_TEST(sh("{ printf a; sleep 0.1; printf b; } | brainscan run q.s").status == 1);
}

BOOST_AUTO_TEST_CASE(a_live_call_that_fails_gives_its_error_number) {
  const auto error_of = [&](const std::string& calls) {
    write("p.s", ".data; absent: .string \"absent\"; folder: .string \".\"; self: .string \"p.s\"; .text\n" + calls +
                     "; ecall; neg a0, a0; li a7, 93; ecall");
    return sh("brainscan run p.s").status;
  };
  const std::string open = "li a2, 0; li a7, 56; ecall; mv a1, sp; li a2, 1; ";
  BOOST_TEST(error_of("la a1, absent; li a7, 56") == ENOENT);
  BOOST_TEST(error_of("li a0, 77; mv a1, sp; li a2, 1; li a7, 63") == EBADF);
  BOOST_TEST(error_of("li a0, 77; mv a1, sp; li a2, 1; li a7, 64") == EBADF);
  BOOST_TEST(error_of("la a1, folder; " + open + "li a7, 63") == EISDIR);
  BOOST_TEST(error_of("la a1, self; " + open + "li a7, 64") == EBADF);
}

BOOST_AUTO_TEST_CASE(a_live_run_stops_at_a_line_that_is_no_number) {
  const Ran ran = sh("echo many | brainscan run samples/riscu/average.s");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(has(ran.err, "average.s:12:9: invalid-input"));
}

BOOST_AUTO_TEST_CASE(a_finding_gives_the_text_to_type) {
  write("p.s", R"(li a7, 12; ecall; li t0, 'q'; bne a0, t0, end
                  li a7, 5; ecall; li t0, -1234567; bne a0, t0, end
                  li a7, 5; ecall; addi a0, a0, -42; div a0, a0, a0
                  end:)");
  const Ran ran = sh("brainscan check p.s");
  BOOST_TEST(has(ran.out, R"("q\n-1234567\n42\n")"));
  BOOST_TEST(has(sh(R"(printf 'q\n-1234567\n42\n' | brainscan run p.s)").err, "division-by-zero"));
  // With a given length, the input is the text itself.
  BOOST_TEST(sh("brainscan check samples/riscu/average.s --input-bytes 1").status == 1);
}

BOOST_AUTO_TEST_CASE(files_are_joined_and_included) {
  write("a.s", ".include \"m.inc\"\n_start: call f; leave\n");
  write("m.inc", ".macro leave\nli a7, 93; ecall\n.endm\n");
  write("b.s", ".globl f\nf: li a0, 7; ret\n");
  BOOST_TEST(sh("brainscan run a.s b.s").status == 7);
  BOOST_TEST(has(sh("brainscan check --join a.s b.s").out, "a.s:2:17: unsafe: nonzero-exit"));
}

BOOST_AUTO_TEST_CASE(a_typed_input_is_found_with_the_loops_that_the_engines_have_closed) {
  write("long.s",
        "li a7, 5; ecall; li t1, 0; 1: mul t4, t4, t1; addi t1, t1, -1; bnez t1, 1b; jal f; div a0, a0, zero; f: ret");
  BOOST_TEST(sh("brainscan check long.s --bits 32 --first").status == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

#include <boost/test/unit_test.hpp>

#include "frontends/riscu/riscu.hpp"
#include "tests/frontends/riscu/harness.hpp"

namespace brainscan::tests {
namespace {

/// Such as "rars 32", or "linux open" if nothing shows the width.
std::string dialect_of(const std::string& program, const frontends::Source& source = {}) {
  const ir::System system = lower(program, source);
  const ir::Origin& origin = *system.origin;
  return origin.dialect.at(1).second + " " +
         (frontends::riscu::is_width_open(origin) ? "open" : origin.dialect[0].second);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(dialect)

BOOST_AUTO_TEST_CASE(is_what_the_file_shows) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"li a7, 93; ecall", "linux open"},
      {"addw a0, a0, a0", "linux 64"},
      {"slli a0, a0, 32", "linux 64"},
      {"li a0, 1 << 40", "linux 64"},
      {"sw ra, 0(sp)", "linux 32"},
      {"c.swsp ra, 0(sp)", "linux 32"},
      {"sw ra, 0(sp); sd s0, 8(sp)", "linux 64"},
      {"andi a0, a0, 0xFFFFFFF0", "linux 32"},
      {".attribute arch, \"rv32i2p1\"; nop", "linux 32"},
      {".attribute 5, \"rv64i2p0\"; sw ra, 0(sp)", "linux 64"},
      {"li a7, 10; ecall", "rars 32"},
      {".equ PRINT, 1; addi a7, zero, PRINT; call go; go: ecall", "rars 32"},
      {"ld a0, 0(sp); li a7, 10; ecall", "rars 64"},
      {"li a0, 10; li a7, 11; ecall; li a7, 10; ecall", "rars 32"},
      {"li a0 0\nli a7 93\necall", "rars 32"},
      {".macro done\nli a7, 93; ecall\n.end_macro\ndone", "rars 32"},
      {"li a7, 214; ecall; li a7, 1; ecall", "linux open"},
      {"li a0, 10; ecall", "venus 32"},
      {"li a0, 1; ecall; li a7, 3; li a0, 10; ecall", "venus 32"},
      {"nop; .data; .asciiz \"\"", "venus 32"},
      {"_start: li a0, 1; ecall", "linux open"},
      {"jal main; li a7, 10; ecall; main: ret", "rars 32"},
      {"la t0, 1f; jr t0; 1: li a7, 1; ecall", "rars 32"},
      {"main: li a0, 1; ecall; li a0, 99; ecall", "venus 32"},
      {"main: ret; .data; .asciiz \"\"", "venus 32"},
  };
  for (const auto& [program, expected] : cases) BOOST_TEST(dialect_of(program) == expected, program);
}

BOOST_AUTO_TEST_CASE(options_come_first) {
  BOOST_TEST(dialect_of("sw ra, 0(sp); li a7, 10; ecall", {.bits = 64, .machine = "linux"}) == "linux 64");
  BOOST_TEST(dialect_of("nop", {.machine = "venus"}) == "venus 32");
  BOOST_TEST(refusal_of("ld a0, 0(sp)", {.bits = 32}) == "1:1: 'ld' does not exist in 32-bit programs");
}

BOOST_AUTO_TEST_CASE(a_number_that_fits_two_machines_is_not_guessed_at) {
  const std::string program = "li a7, 35; ecall; li a0, 0; li a7, 93; ecall";
  BOOST_TEST(refusal_of(program) ==
             "1:12: system call 35 is PrintIntBinary to RARS, and something else to Linux; give --machine rars or "
             "--machine linux");
  BOOST_TEST(run(lower(program, {.machine = "rars"})).output == std::string(32, '0'));
}

BOOST_AUTO_TEST_CASE(what_a_simulator_reads_in_another_way_is_not_passed_over) {
  const frontends::Source rars{.machine = "rars"};
  const auto warnings = [&](const std::string& program) { return lower(program, rars).origin->warnings.size(); };
  BOOST_TEST(warnings("nop; .data; .space 4") == 0U);
  BOOST_TEST(warnings("nop; .data; .zero 4") == 1U);
  BOOST_TEST(warnings("ret; _start: nop") == 1U);
  BOOST_TEST(lower("nop\n.section .code\nnop\nnop").origin->warnings.size() == 1U);
  BOOST_TEST(refusal_of("nop\n.section .code\nnop", rars).starts_with("3:1: RARS knows no section"));
  BOOST_TEST(refusal_of("la t0, 1f; jr t0; 1: li a7, 42; ecall", rars).ends_with("is not modelled"));
  BOOST_TEST(refusal_of(".equ N, 1\n.equ N, 2\nnop", {.machine = "venus"}) == "2:6: 'N' is already defined");
  const std::string print = "\nli a7, 1\necall";
  BOOST_TEST(run(lower(".macro m\nli a0, 1\n.end_macro\n.macro m\nli a0, 2\n.end_macro\nm" + print, rars)).output ==
             "2");
  BOOST_TEST(
      run(lower(".data\n.byte 1\n.text\n.align 3\nla a0, x\nandi a0, a0, 15" + print + "\n.data\nx: .byte 2", rars))
          .output == "8");
}

BOOST_AUTO_TEST_CASE(an_executable_is_what_it_is) {
  const std::string executable = cross_compile(".globl _start; _start: nop", ".s", {});
  BOOST_TEST(dialect_of(executable) == "linux 64");
  BOOST_TEST(refusal_of(executable, {.bits = 32}) == "the executable has 64 bits, whatever --bits says");
  BOOST_TEST(refusal_of(executable, {.machine = "rars"}) ==
             "an executable runs on linux; --machine rars is for assembly");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

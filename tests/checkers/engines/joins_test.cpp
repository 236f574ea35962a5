#include <boost/test/unit_test.hpp>

#include "tests/support/programs.hpp"

// Each check here fails only because of something that one side of a join brings along.

using namespace brainscan;
using namespace brainscan::tests;
using checkers::Engine;
using checkers::Verdict;

namespace {

void expect_all_to_fail(const ir::System& system, std::string_view kind) {
  std::vector<checkers::Options> settings{{.engine = Engine::bmc}};
  for (const unsigned rung : {0, 1, 2}) settings.push_back({.engine = Engine::intervals, .precision = rung});
  for (const checkers::Options& options : settings) {
    const checkers::Result result = checkers::check(system, options);
    for (ir::CheckId check = 0; check < system.checks.size(); ++check) {
      if (system.checks[check].kind != kind) continue;
      const Verdict verdict = result.checks[check].verdict;
      BOOST_CHECK_MESSAGE(verdict == Verdict::unsafe || verdict == Verdict::possible,
                          name(options.engine) << " on " << system.origin->files[0].bytes);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_fault_on_one_side_does_not_end_the_runs_of_the_other) {
  expect_all_to_fail(cstar("x = next(); y = next(); if (next() == 1) i = 1 / (x - y); assert(x != y);"),
                     ir::kinds::assertion);
}

BOOST_AUTO_TEST_CASE(runs_that_meet_in_a_callee_keep_their_callers_locals) {
  // The two sides have made different numbers of blocks, which keeps them apart until `f` has evened that out.
  expect_all_to_fail(
      cstar("x = next(); if (x == 1) { y = 1; buf = malloc(8); } else y = 2; f(x); assert(y != 1); assert(y != 2);",
            "void f(uint64_t x) { if (x != 1) buf = malloc(8); *buf = 0; }"),
      ir::kinds::assertion);
}

BOOST_AUTO_TEST_CASE(stores_to_many_places_survive_a_join) {
  const std::string index = "x = next() * 256 + next(); y = next(); buf = malloc(800000);";
  for (const char* stores : {"if (y == 1) *(buf + x) = 8; else *(buf + x) = 9;",
                             "if (y == 1) *(buf + x) = 8; if (y == 2) *(buf + x) = 9;"}) {
    expect_all_to_fail(cstar(index + stores + "assert(*(buf + 30000) != 8); assert(*(buf + 40000) != 9);"),
                       ir::kinds::assertion);
  }
}

BOOST_AUTO_TEST_CASE(the_middle_of_a_long_tape_keeps_all_its_values) {
  // Writes 1 to 255, goes back, and marks a cell that holds what was written there.
  for (const std::size_t back : {3, 20, 100, 200}) {
    expect_all_to_fail(
        brainfuck("+[[->+>+<<]>>[-<<+>>]<+]" + std::string(back, '<') + std::string(back, '+') + ">[-]+<[[-]>-<]>[-!]"),
        ir::kinds::mark);
  }
}

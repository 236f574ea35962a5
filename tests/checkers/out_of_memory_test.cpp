#include <boost/test/unit_test.hpp>

#include "checkers/portfolio/result_store.hpp"
#include "checkers/run/run.hpp"
#include "checkers/stepper/instances.hpp"
#include "tests/support/programs.hpp"

using namespace brainscan;
using namespace brainscan::tests;
using checkers::Engine;
using checkers::Verdict;

namespace {

/// Recurses once for each unit of an input byte under `mask`, with frames of 64 MiB. The 64th no longer fits.
ir::System recursion(const std::string& architecture, unsigned mask) {
  return lowered("riscu", ".attribute arch, \"" + architecture + R"("
      .data; byte: .word 0
      .text
      down: lui t0, 0x4000; sub sp, sp, t0; sw ra, 0(sp)
            beqz a0, 1f; addi a0, a0, -1; call down
      1:    lw ra, 0(sp); lui t0, 0x4000; add sp, sp, t0; ret
      _start: la a1, byte; li a2, 1; li a7, 63; ecall; lbu a0, 0(a1); andi a0, a0, )" +
                              std::to_string(mask) + "; call down; li a7, 93; ecall\n");
}

checkers::Result verdicts(const ir::System& system, Engine engine, std::optional<ir::Step> bound = {}) {
  return checkers::check(system, {.engine = engine, .bound = bound});
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_stack_that_meets_the_heap_is_no_finding_and_allows_no_proof) {
  for (const char* architecture : {"rv64im", "rv32im"}) {
    const ir::System fits = recursion(architecture, 31);
    const ir::System overflows = recursion(architecture, 63);
    for (const Engine engine : {Engine::automatic, Engine::bmc, Engine::fuzz, Engine::intervals}) {
      BOOST_TEST_INFO_SCOPE(architecture << " " << name(engine));
      BOOST_CHECK(verdicts(fits, engine).verdict == Verdict::safe);
      const checkers::Result result = verdicts(overflows, engine);
      BOOST_CHECK(result.verdict == Verdict::unknown);
      BOOST_CHECK_EQUAL(result.checks.size(), overflows.checks.size());
      BOOST_CHECK_EQUAL(std::ranges::count(result.checks, Verdict::safe, &checkers::CheckResult::verdict), 0);
    }
    BOOST_CHECK(verdicts(overflows, Engine::bmc, 50).verdict == Verdict::bounded);
  }
}

BOOST_AUTO_TEST_CASE(running_out_of_memory_does_not_end_the_search_for_a_first_finding) {
  const ir::System system = lowered("riscu", R"(.data; byte: .word 0
      .text; la a1, byte; li a2, 1; li a7, 63; ecall; lbu a0, 0(a1); li t0, 200; beq a0, t0, 1f
      li t0, 1 << 40; sub sp, sp, t0; sd t0, 0(sp)
      1: ebreak)");
  const checkers::Result result = checkers::check(system, {.engine = Engine::fuzz, .stop_at_first = true});
  BOOST_CHECK(result.checks.at(result.first.value()).finding->witness.input == std::vector<std::uint8_t>{200});
}

BOOST_AUTO_TEST_CASE(a_run_ends_where_its_stack_meets_the_heap) {
  const auto end_of = [](const ir::System& system, std::uint8_t byte) {
    const auto no_failure = [](ir::CheckId, ir::Step) -> bool { throw std::logic_error("a check has failed"); };
    return checkers::run(system, {.witness = checkers::Witness{{byte}}, .on_failure = no_failure}).end;
  };
  BOOST_CHECK(end_of(recursion("rv64im", 63), 62) == checkers::RunResult::End::finished);
  BOOST_CHECK(end_of(recursion("rv64im", 63), 63) == checkers::RunResult::End::out_of_memory);
  const ir::System own_stack =
      lowered("riscu", ".bss; .space 4096; top:\n.text; la sp, top; addi sp, sp, -8; sd ra, 0(sp); li a7, 93; ecall");
  BOOST_CHECK(end_of(own_stack, 0) == checkers::RunResult::End::finished);
}

BOOST_AUTO_TEST_CASE(no_engine_follows_a_run_past_the_last_number_for_a_block) {
  const std::string procedures = "void twice(int n) { int a[1]; if (n > 0) { twice(n - 1); twice(n - 1); } }";
  for (const std::string filler : {"while (i < 100) { int a[1]; i = i + 1; }", "twice(6);"}) {
    ir::System system = cstar("x = next(); " + filler + " assert(x > 1000);", procedures);
    ir::Variable& counter = *std::ranges::find(system.variables, "next_block", &ir::Variable::name);
    counter.initial = system.terms.constant(counter.exhausted_at - 50, ir::word_width);
    BOOST_CHECK(checkers::run(system, {.witness = checkers::Witness{}}).end == checkers::RunResult::End::out_of_memory);
    for (const Engine engine : {Engine::automatic, Engine::bmc, Engine::fuzz, Engine::intervals}) {
      const Verdict verdict = result_for(ir::kinds::assertion, system, verdicts(system, engine)).verdict;
      BOOST_CHECK_MESSAGE(verdict != Verdict::safe && verdict != Verdict::unsafe, filler << " " << name(engine));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_replay_that_runs_out_of_memory_does_not_pass_for_one_without_failures) {
  ir::System system = cstar("malloc(8); malloc(8); assert(x == 1);");
  ir::Variable& counter = *std::ranges::find(system.variables, "next_block", &ir::Variable::name);
  counter.initial = system.terms.constant(counter.exhausted_at - 2, ir::word_width);
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options;
  checkers::ResultStore store{system, program, options};
  BOOST_CHECK_THROW(store.try_witness(Engine::fuzz, {}, 100), std::bad_alloc);
}

BOOST_AUTO_TEST_CASE(local_arrays_give_their_memory_back) {
  const ir::System system = cstar(
      "int kept[1]; *kept = 7; while (i < 50000) { *buf = *buf + f(i); i = i + 1; } assert(*buf + *kept == 50007);",
      "int g(int* p) { return p[1]; } int f(int i) { int a[2]; a[1] = i; return g(a) - i + 1; }");
  domains::Concrete domain;
  checkers::Stepper<domains::Concrete> stepper{system, domain};
  stepper.initial_state();
  for (checkers::Stop stop = checkers::Stop::arrived; stop != checkers::Stop::ended; stop = stepper.run()) {
    BOOST_REQUIRE(stop != checkers::Stop::site);
    stepper.fuel = 1000;
  }
  std::size_t pages = 0;
  for (const domains::Memory& array : stepper.save().arrays)
    array.for_each_page(0, ~ir::Word{0}, [&](const auto&) { ++pages; });
  BOOST_CHECK_LT(pages, 10'000U);
}

BOOST_AUTO_TEST_CASE(a_proof_counts_only_once_memory_is_proved_to_last) {
  const ir::System system = recursion("rv64im", 31);
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options;
  checkers::ResultStore store{system, program, options};
  store.post_safe(Engine::intervals, 0);
  BOOST_CHECK(store.result().checks[0].verdict == Verdict::unknown);
  store.post_bound(Engine::bmc, system.out_of_memory, 70);
  BOOST_CHECK(store.result().checks[0].verdict == Verdict::bounded && store.result().checks[0].bound == 70U);
  store.post_safe(Engine::bmc, system.out_of_memory);
  BOOST_CHECK(store.result().checks[0].verdict == Verdict::safe);
}

#include <boost/test/unit_test.hpp>

#include "checkers/stepper/instances.hpp"
#include "tests/support/programs.hpp"

using namespace brainscan;

namespace {

/// One edge that assigns `result := operation(a, b, c)`.
ir::System system_for(const ir::Operation& operation, std::array<ir::Width, 3> widths) {
  ir::System system;
  std::array<ir::Term, 3> operands;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const ir::Width width = std::max<ir::Width>(widths[index], 1);
    const ir::VariableId id = system.add_variable({.sort = {width}, .initial = system.terms.constant(0, width)});
    if (widths[index] != 0) operands[index] = system.term(id);
  }
  const ir::VariableId result =
      system.add_variable({.sort = {operation.width}, .initial = system.terms.constant(0, operation.width)});
  system.add_location();
  system.add_edge(0, {.assignments = {{result, system.terms.apply(operation, operands[0], operands[1], operands[2])}},
                      .target = system.add_location()});
  return system;
}

void hold_against_meaning(const ir::Operation& operation, std::array<ir::Width, 3> widths) {
  const ir::System system = system_for(operation, widths);
  domains::Concrete domain;
  checkers::Stepper stepper{system, domain, {.edges_before_native_code = 0}};
  checkers::State state = stepper.initial_state();
  const ir::Word sign = ir::sign_bit(operation.operand_width);
  const std::array<ir::Word, 10> words{
      0, 1, 2, 7, operation.operand_width, sign - 1, sign, ~ir::Word{1}, ~ir::Word{0}, 0x123456789ABCDEF1};
  for (const ir::Word a : words) {
    for (const ir::Word b : words) {
      state.values = {{a & ir::all_ones(widths[0])}, {b & ir::all_ones(widths[1])}, {~b & ir::all_ones(widths[2])}, {}};
      stepper.load(state);
      BOOST_REQUIRE(stepper.run() == checkers::Stop::ended);
      BOOST_REQUIRE_MESSAGE(
          stepper.get(3).word == apply(operation, state.values[0].word, state.values[1].word, state.values[2].word),
          name(operation.op) << " at width " << operation.operand_width << " on " << a << " and " << b);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(native_code_gives_every_operator_its_meaning) {
  using ir::Op;
  for (const ir::Width width : {2U, 8U, 31U, 32U, 33U, 63U, 64U}) {
    for (auto op = Op::bit_and; is_binary(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
      hold_against_meaning({op, is_comparison(op) ? 1 : width, width}, {width, width, 0});
    }
    const ir::Width half = width / 2;
    hold_against_meaning({Op::bit_not, width, width}, {width, 0, 0});
    hold_against_meaning({Op::slice, half, width, width - half}, {width, 0, 0});
    hold_against_meaning({Op::slice, half, width, 0}, {width, 0, 0});
    hold_against_meaning({Op::sext, width, half}, {half, 0, 0});
    hold_against_meaning({Op::zext, width, half}, {half, 0, 0});
    hold_against_meaning({Op::concat, width, half}, {half, width - half, 0});
    hold_against_meaning({Op::ite, width, 1}, {1, width, width});
  }
}

BOOST_AUTO_TEST_CASE(native_calls_and_returns_keep_the_call_stack_and_notice_strays) {
  const auto transcript = [](const ir::System& system, std::uint64_t edges_before_native_code) {
    domains::Concrete domain;
    checkers::Stepper<domains::Concrete> stepper{
        system, domain, {.edges_before_native_code = edges_before_native_code}};
    stepper.initial_state();
    std::vector<ir::Word> seen;
    for (checkers::Stop stop = checkers::Stop::arrived; stop != checkers::Stop::ended; stop = stepper.run()) {
      seen.insert(seen.end(), {stepper.location(), stepper.steps(), stepper.strayed ? 1U : 0U});
      seen.insert(seen.end(), stepper.calls().begin(), stepper.calls().end());
      stepper.fuel = 97;
    }
    return seen;
  };
  const ir::System deep = tests::cstar("while (i < 40) { x = x + f(i); i = i + 1; }",
                                       "int f(int n) { if (n == 0) return 0; return f(n - 1) + f(n % 2 * (n == 7)); }");
  // Only the last return goes elsewhere, long after its place has been seen to return properly.
  const ir::System straying = tests::lowered("riscu", R"(li s1, 300
      1: call f; nop; bnez s1, 1b; li a7, 93; ecall
      f: addi s1, s1, -1; seqz t0, s1; slli t0, t0, 2; add ra, ra, t0; ret)");
  for (const ir::System* system : {&deep, &straying})
    BOOST_CHECK(transcript(*system, 0) == transcript(*system, ~std::uint64_t{0}));
}

BOOST_AUTO_TEST_CASE(temporaries_survive_a_hand_back_in_the_middle_of_an_edge) {
  // The loads outnumber the processor's registers, and each store goes to a new page, which only the stepper can make.
  constexpr ir::Word elements = 12, page = domains::Memory::page_size, rounds = 5;
  ir::System system;
  ir::Terms& terms = system.terms;
  ir::Term contents = terms.fill(terms.constant(0, 64), 64);
  for (ir::Word at = 0; at < elements; ++at)
    contents = terms.write(contents, terms.constant(at * page, 64), terms.constant(100 + at, 64));
  const ir::VariableId array = system.add_variable({.sort = {64, 64}, .initial = contents});
  const ir::VariableId base = system.add_variable({.sort = {64}, .initial = terms.constant(0, 64)});
  const auto index = [&](ir::Word at) { return terms.add(system.term(base), at * page); };
  ir::Term reversed = system.term(array);
  for (ir::Word at = 0; at < elements; ++at)
    reversed = terms.write(reversed, index(2 * elements - 1 - at), terms.read(system.term(array), index(at)));
  system.add_location();
  system.add_edge(0, {.assignments = {{array, reversed}, {base, index(elements)}}, .target = 0});

  domains::Concrete domain;
  checkers::Stepper stepper{system, domain, {.edges_before_native_code = 0}};
  stepper.initial_state();
  stepper.fuel = rounds;
  BOOST_REQUIRE(stepper.run() == checkers::Stop::arrived);
  for (ir::Word at = 0; at < elements; ++at)
    BOOST_TEST(stepper.array(array).load((rounds * elements + at) * page).word == 100 + elements - 1 - at);
}

#include <atomic>
#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>

#include "solvers/export.hpp"
#include "solvers/gates/blaster.hpp"
#include "solvers/gates/enumeration.hpp"
#include "solvers/gates/sat.hpp"
#include "solvers/smt/process.hpp"
#include "tests/solvers/reference.hpp"
#include "tests/support/random_terms.hpp"

namespace brainscan::solvers {
namespace {

using ir::Term;
using ir::Terms;
using tests::RandomTerms;

const std::vector<std::string> backends{"auto", "cadical", "z3", "z3 -in"};

std::unique_ptr<Solver> solver_named(const std::string& name, Terms& terms, std::function<bool()> should_stop = {}) {
  const std::map<std::string, Backend> built_in{
      {"auto", Backend::automatic}, {"cadical", Backend::cadical}, {"z3", Backend::z3}};
  return make_solver({built_in.contains(name) ? built_in.at(name) : Backend::command, name}, terms,
                     std::move(should_stop));
}

/// Also holds the assignment, if there is one, against the conditions.
bool can_hold(Terms& terms, Solver& solver, const std::vector<Term>& conditions) {
  const Answer answer = solver.solve(conditions, {});
  BOOST_TEST_REQUIRE((answer != Answer::unknown));
  if (answer == Answer::satisfiable) BOOST_TEST_REQUIRE(tests::is_satisfied(terms, solver, conditions));
  return answer == Answer::satisfiable;
}

/// Several queries to each solver, with a fact added on the way.
void check_against_z3(const std::string& backend, const RandomTerms::Shape& shape, unsigned seeds) {
  std::array<unsigned, 2> answers{};
  for (unsigned seed = 0; seed < (backend.starts_with("z3") ? seeds / 8 : seeds); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Terms terms;
    RandomTerms random(terms, seed, shape);
    const auto solver = solver_named(backend, terms);
    Term fact = Terms::yes;
    for (int query = 0; query < 4; ++query) {
      if (query == 2) solver->add(fact = random.truth(1));
      std::vector conditions{random.truth(2), random.truth(2), random.truth(1)};
      const bool answer = can_hold(terms, *solver, conditions);
      if (answer) BOOST_TEST_REQUIRE(tests::is_satisfied(terms, *solver, {fact}));
      conditions.push_back(fact);
      BOOST_TEST_REQUIRE(answer == tests::is_satisfiable_for_z3(terms, conditions));
      ++answers[answer ? 1 : 0];
    }
  }
  BOOST_TEST((answers[0] > 0 && answers[1] > 0));
}

/// That a prime of 61 bits has two factors.
Term hard_query(Terms& terms) {
  const Term p = terms.zext(terms.variable(0, {40}), 80);
  const Term q = terms.zext(terms.variable(1, {40}), 80);
  return terms.eq(terms.mul(p, q), (ir::Word{1} << 61U) - 1);
}

std::string answer_of(const std::string& command, const std::string& text) {
  return Process(command).ask(text, [] { return false; });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver)

BOOST_DATA_TEST_CASE(agrees_with_z3_on_words, backends, backend) { check_against_z3(backend, {{1, 3, 6}}, 80); }

BOOST_DATA_TEST_CASE(agrees_with_z3_on_wide_words, backends, backend) {
  check_against_z3(backend, {{8, 67}, {}, false}, 16);
}

BOOST_DATA_TEST_CASE(agrees_with_z3_on_arrays, backends, backend) { check_against_z3(backend, {{1, 3}, {1, 2}}, 80); }

BOOST_AUTO_TEST_CASE(a_query_that_is_interrupted_anywhere_and_asked_again_gets_the_same_answer) {
  unsigned interruptions = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Terms terms;
    RandomTerms random(terms, seed,
                       seed % 2 == 0 ? RandomTerms::Shape{{8, 67}, {}, false} : RandomTerms::Shape{{3, 9}, {2, 5}});
    int polls_left = 0;
    const auto solver = solver_named("auto", terms, [&] { return --polls_left < 0; });
    const std::vector conditions{random.truth(3), random.truth(2), random.truth(2)};
    solver->add(conditions[0]);
    Answer answer = Answer::unknown;
    for (int patience = 1; answer == Answer::unknown; patience += 1 + patience / 4) {
      polls_left = patience;
      answer = solver->solve(std::span{conditions}.subspan(1), {});
      interruptions += answer == Answer::unknown ? 1 : 0;
    }
    if (answer == Answer::satisfiable) BOOST_TEST_REQUIRE(tests::is_satisfied(terms, *solver, conditions));
    BOOST_TEST_REQUIRE((answer == Answer::satisfiable) == can_hold(terms, *solver_named("cadical", terms), conditions));
  }
  BOOST_TEST(interruptions > 30U);
}

BOOST_DATA_TEST_CASE(constant_arrays_differ_where_nothing_is_written, backends, backend) {
  for (const ir::Width index_width : {1U, 2U, 32U, 64U, 70U}) {
    Terms terms;
    const Term one = terms.constant(1, 8);
    Term patched = terms.fill(terms.constant(0, 8), index_width);
    for (ir::Word write = 0; write < 2; ++write)
      patched = terms.write(patched, terms.variable(write, {index_width}), one);
    const Term free = terms.variable(2, {8, index_width});
    const auto solver = solver_named(backend, terms);
    BOOST_TEST(can_hold(terms, *solver, {terms.eq(free, patched)}));
    const Term is_all_ones = terms.eq(free, terms.fill(one, index_width));
    BOOST_TEST(can_hold(terms, *solver, {terms.eq(free, patched), is_all_ones}) == (index_width == 1));
  }
}

BOOST_DATA_TEST_CASE(reads_behind_many_writes, backends, backend) {
  Terms terms;
  const Term free = terms.variable(0, {16, 32});
  Term table = free;
  for (ir::Word at = 0; at < 200; ++at) table = terms.write(table, terms.constant(at, 32), terms.constant(at * at, 16));
  const Term index = terms.variable(1, {32});
  const Term element = terms.read(table, index);
  const auto solver = solver_named(backend, terms);
  BOOST_TEST(can_hold(terms, *solver, {terms.eq(element, 2)}));
  BOOST_TEST(can_hold(terms, *solver, {terms.eq(element, 150 * 150)}));
  BOOST_TEST(!can_hold(terms, *solver, {terms.eq(element, 1001), terms.ult(index, 200)}));
  BOOST_TEST(!can_hold(terms, *solver, {terms.ne(element, terms.read(free, index)), terms.eq(index, 200)}));
}

BOOST_DATA_TEST_CASE(a_variable_never_seen_is_zero, backends, backend) {
  Terms terms;
  const auto solver = solver_named(backend, terms);
  BOOST_TEST(can_hold(terms, *solver, {}));
  BOOST_TEST(terms.bits(solver->value(terms.variable(0, {70}))) == ir::Bits(70, '0'));
  const Term array = solver->value(terms.variable(1, {8, 8}));
  BOOST_TEST((array == terms.fill(terms.constant(0, 8), 8)));
}

BOOST_DATA_TEST_CASE(stops_when_told_and_goes_on_afterwards, backends, backend) {
  Terms terms;
  std::atomic<int> patience = 40;
  const auto solver = solver_named(backend, terms, [&] { return --patience < 0; });
  const Term x = terms.variable(2, {8});
  solver->add(terms.ult(x, 9));
  BOOST_TEST((solver->solve(std::array{hard_query(terms)}, {}) == Answer::unknown));
  patience = 1 << 30;
  BOOST_TEST(can_hold(terms, *solver, {terms.eq(terms.mul(x, x), 64)}));
  BOOST_TEST(!can_hold(terms, *solver, {terms.eq(terms.mul(x, x), 81)}));
}

BOOST_DATA_TEST_CASE(a_stop_at_any_moment_loses_nothing, backends, backend) {
  Terms terms;
  Term table = terms.variable(0, {16, 16});
  for (ir::Word at = 0; at < 600; ++at) table = terms.write(table, terms.constant(at, 16), terms.constant(at * 3, 16));
  const Term index = terms.variable(1, {16});
  const std::vector query{terms.eq(terms.read(table, index), terms.add(index, 1001))};
  int patience = 0;
  const auto solver = solver_named(backend, terms, [&] { return --patience < 0; });
  solver->add(terms.ult(index, 600));
  Answer answer = Answer::unknown;
  for (int allowed = 1; answer == Answer::unknown; allowed += 1 + allowed / 2) {
    patience = allowed;
    answer = solver->solve(query, {});
  }
  BOOST_TEST((answer == Answer::unsatisfiable));
}

BOOST_DATA_TEST_CASE(gives_up_when_the_effort_is_spent, (std::vector<std::string>{"auto", "cadical", "z3"}), backend) {
  Terms terms;
  BOOST_TEST((solver_named(backend, terms)->solve(std::array{hard_query(terms)}, 50) == Answer::unknown));
}

BOOST_AUTO_TEST_CASE(enumeration_finds_the_only_solution_and_misses_none) {
  for (const auto& [product, has_factors] :
       {std::pair{65521U * 65521U, true}, {2147483647U, false}, {65535U * 65535U, true}}) {
    Terms terms;
    const Term p = terms.zext(terms.variable(0, {16}), 32);
    const Term q = terms.zext(terms.variable(1, {16}), 32);
    BOOST_TEST(can_hold(terms, *solver_named("auto", terms), {terms.eq(terms.mul(p, q), product)}) == has_factors);
  }
}

BOOST_AUTO_TEST_CASE(enumeration_agrees_with_search) {
  std::array<unsigned, 2> answers{};
  for (unsigned seed = 0; seed < 400; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Terms terms;
    RandomTerms random(terms, seed, {{2, 5}});
    Circuit circuit;
    Blaster blaster(terms, circuit);
    Bus all;
    while (all.size() < 4) all.push_back(blaster.wire(random.truth(2)));
    auto enumeration = Enumeration::plan(circuit, {all[0], all[1], all[2]}, {all[3]});
    if (!enumeration) continue;
    Answer answer = Answer::unknown;
    while (answer == Answer::unknown) answer = enumeration->run(1000);
    Sat sat(circuit, {});
    BOOST_TEST_REQUIRE((answer == sat.solve(all)));
    ++answers[answer == Answer::satisfiable ? 1 : 0];
    if (answer != Answer::satisfiable) continue;
    const std::vector<std::uint32_t> true_inputs = enumeration->true_inputs();
    for (const std::uint32_t gate : circuit.cone(all)) {
      const bool is_false = std::ranges::count(true_inputs, gate) == 0;
      if (circuit[gate].kind == Gate::Kind::input) all.push_back(Wire::of_gate(gate).negated_if(is_false));
    }
    BOOST_TEST_REQUIRE((sat.solve(all) == Answer::satisfiable));
  }
  BOOST_TEST((answers[0] > 50 && answers[1] > 50));
}

BOOST_AUTO_TEST_CASE(laws_of_algebra_need_no_search) {
  Terms terms;
  const Term a = terms.variable(0, {64});
  const Term b = terms.variable(1, {64});
  const Term flag = terms.variable(2, {1});
  const Term product = terms.mul(terms.add(a, b), terms.sub(a, b));
  const Term squares = terms.sub(terms.mul(a, a), terms.mul(b, b));
  const Term differs = terms.ne(product, terms.ite(flag, terms.add(squares, 3), squares));
  const auto solver = solver_named("cadical", terms);
  BOOST_TEST((solver->solve(std::array{differs, terms.bit_not(flag)}, 1) == Answer::unsatisfiable));
  BOOST_TEST(can_hold(terms, *solver, {differs}));
}

BOOST_AUTO_TEST_CASE(terms_may_be_a_million_deep) {
  Terms terms;
  const std::array leaves{terms.variable(0, {2}), terms.variable(1, {2})};
  Term term = leaves[0];
  for (int level = 0; level < 500'000; ++level) term = terms.bit_xor(terms.add(term, leaves[1]), leaves[level % 2]);
  const auto solver = solver_named("auto", terms);
  BOOST_TEST(can_hold(terms, *solver, {terms.eq(term, 0)}));
}

BOOST_AUTO_TEST_CASE(a_broken_command_gives_an_error_and_no_answer) {
  const std::map<std::string, std::string> messages{
      {"no-such-solver 2>/dev/null", "ended without an answer"},
      {"printf '(error \"a ) in\\nit\")\\nunsat\\n'; cat >/dev/null", "answered: (error \"a ) in it\")"},
      {"echo unknown; cat >/dev/null", "answered: unknown"},
      {"sed -un 's/.*check-sat.*/sat/p; s/.*get-value.*/((v1 #q1))/p'", "answered: ((v1 #q1))"}};
  for (const auto& [command, message] : messages) {
    Terms terms;
    const std::string& ending = message;
    BOOST_CHECK_EXCEPTION(solver_named(command, terms)->solve(std::array{hard_query(terms)}, {}), SolverError,
                          [&](const SolverError& error) { return std::string(error.what()).ends_with(ending); });
  }
}

BOOST_AUTO_TEST_CASE(exported_files_get_the_same_answers) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Terms terms;
    RandomTerms random(terms, seed, {{1, 4}, {2}});
    const std::vector conditions{random.truth(2), random.truth(2), random.truth(1)};
    const Term formula = terms.bit_and(terms.bit_and(conditions[0], conditions[1]), conditions[2]);
    std::vector<std::pair<Term, std::string>> inputs;
    for (const Term leaf : ir::leaves(terms, conditions)) inputs.emplace_back(leaf, "x\n0\n(assert false)");
    const bool truth = tests::is_satisfiable_for_z3(terms, conditions);
    BOOST_TEST(answer_of("z3 -in", smt2_text(terms, formula, inputs)) == (truth ? "sat" : "unsat"));
    std::string dimacs;
    write_dimacs(terms, formula, inputs, [&](std::string_view piece) { dimacs += piece; });
    // The added line only tells `sed` where the file ends.
    BOOST_TEST(answer_of("sed -n '/^end/q; p' | cadical -q -n", dimacs + "end\n") ==
               (truth ? "s SATISFIABLE" : "s UNSATISFIABLE"));
  }
}

BOOST_AUTO_TEST_CASE(a_large_file_comes_in_pieces_or_not_at_all) {
  ir::Terms terms;
  const Term x = terms.variable(0, {64});
  Term power = x;
  for (int factor = 0; factor < 6; ++factor) power = terms.mul(power, terms.add(x, factor + 1));
  const Term formula = terms.ult(power, x);
  std::string dimacs;
  std::size_t pieces = 0;
  const auto write = [&](std::string_view piece) {
    dimacs += piece;
    ++pieces;
  };
  BOOST_CHECK_THROW(write_dimacs(terms, formula, {}, write, 5000), std::length_error);
  BOOST_TEST(pieces == 0U);
  write_dimacs(terms, formula, {}, write);
  BOOST_TEST(pieces > 1U);
  // CaDiCaL rejects a file whose head has the wrong counts.
  BOOST_TEST(answer_of("sed -n '/^end/q; p' | cadical -q -n", dimacs + "end\n") == "s SATISFIABLE");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::solvers

#include <boost/test/unit_test.hpp>

#include "checkers/engines/guess/arithmetic.hpp"
#include "checkers/engines/guess/houdini.hpp"
#include "checkers/engines/guess/polynomials.hpp"
#include "checkers/engines/horn/spacer.hpp"
#include "checkers/engines/induction/k_induction.hpp"
#include "checkers/engines/induction/relation_builder.hpp"
#include "checkers/engines/pdr/pdr.hpp"
#include "checkers/proofs/invariant.hpp"
#include "checkers/proofs/relation/of_program.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_systems.hpp"

namespace brainscan::checkers {
namespace {

using Provers = std::vector<EngineEntry>;
const Provers all{{make_relation_builder}, {make_houdini}, {make_k_induction}, {make_pdr}};
const Provers for_hardware{{make_relation_builder}, {make_k_induction}, {make_pdr}};
const Provers pdr_alone{{make_relation_builder}, {make_pdr}};
const Provers k_induction_alone{{make_relation_builder}, {make_k_induction}};
const Provers houdini_alone{{make_relation_builder}, {make_houdini}};
const Provers polynomials_alone{{make_relation_builder}, {make_polynomial_prover}};
const Provers arithmetic_alone{{make_relation_builder}, {make_arithmetic_prover}};
const Provers spacer_alone{{make_relation_builder}, {make_spacer}};

/// No verdict may be wrong, and at least `percent` of the checks that are safe must be proved.
void hold_against_exploration(const std::function<ir::System(unsigned)>& make, const Provers& provers, unsigned percent,
                              bool finds_failures, int clock_readings = 1'000'000, unsigned seeds = 300) {
  unsigned safe = 0;
  unsigned proved = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const ir::System system = make(seed);
    const std::set<ir::CheckId> failing = tests::failing_checks(system);
    // With the slow clock every other reading ends a slice, and the grace runs out within queries.
    const std::chrono::microseconds tick{seed % 3 == 0 ? 5000 : 10};
    const Result result =
        tests::result_of(system, provers, tests::counted({.use_passes = seed % 2 == 0}, clock_readings, tick));
    BOOST_TEST_REQUIRE(confirm(result.inductive_invariants, {}));
    for (ir::CheckId check = 0; check < system.checks.size(); ++check) {
      const Verdict verdict = result.checks[check].verdict;
      BOOST_TEST_REQUIRE((verdict != (failing.contains(check) ? Verdict::safe : Verdict::unsafe)));
      if (finds_failures && failing.contains(check)) BOOST_TEST_REQUIRE((verdict == Verdict::unsafe));
      safe += failing.contains(check) ? 0 : 1;
      proved += verdict == Verdict::safe ? 1 : 0;
    }
  }
  BOOST_TEST(safe > seeds / 2);
  BOOST_TEST(proved * 100 >= safe * percent);
}

ir::System plain_model(unsigned seed) { return tests::random_model(seed, false); }
ir::System array_model(unsigned seed) { return tests::random_model(seed, true); }

/// Every other assignment to a word multiplies by its old value as well. Constants stay: some are return addresses.
ir::System multiplying_program(unsigned seed) {
  ir::System system = tests::random_program(seed);
  unsigned count = 0;
  for (ir::Location& location : system.locations) {
    for (ir::Edge& edge : location.edges) {
      for (auto& [variable, value] : edge.assignments) {
        if (system.terms.sort(value).is_word() && !system.terms.is_constant(value) && ++count % 2 == 0)
          value = system.terms.mul(value, system.term(variable));
      }
    }
  }
  return system;
}

/// Has more words, of 1, 3 and 64 bits, that never fall below their initial values, and a check on each that says so.
/// The simplifier cannot see that: it rests on the second bit of a square being 0.
ir::System program_with_hidden_bounds(unsigned seed) {
  ir::System system = tests::random_program(seed);
  ir::Terms& terms = system.terms;
  const ir::Term any = system.term(system.add_variable({.sort = {2}}));
  const ir::Term nothing = terms.slice(terms.mul(any, any), 1, 1);
  for (const ir::Width width : {1U, 3U, 64U}) {
    const ir::Term least = terms.constant(~ir::Word{seed % 5}, width);
    const ir::VariableId id = system.add_variable({.sort = {width}, .initial = least, .is_key = true});
    for (ir::Location& location : system.locations) {
      for (ir::Edge& edge : location.edges)
        edge.assignments.push_back({id, terms.sub(least, terms.zext(nothing, width))});
    }
    system.add_site(seed % 6, system.add_check({.kind = ir::kinds::bad}), terms.ult(system.term(id), least));
  }
  return system;
}

/// That the key words keep their initial values, and guesses about the other words.
std::vector<Invariant> claims_about(const ir::System& system) {
  tests::Dice dice(system.terms.size());
  std::vector<Invariant> invariants;
  for (ir::LocationId at = 0; at < system.locations.size(); ++at) {
    Invariant& invariant = invariants.emplace_back(Invariant{at});
    for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
      const ir::Variable& variable = system.variables[id];
      if (variable.sort.is_array()) continue;
      const ir::Word greatest = ir::all_ones(variable.sort.width);
      const ir::Word least = variable.is_key ? system.terms[variable.initial].value : dice.below(greatest + 1);
      invariant.sets.push_back({.variable = id, .values = {{{least, dice.one_in(2) ? least : greatest}}}});
    }
  }
  return invariants;
}

/// Stands in for the interval engine.
std::unique_ptr<EngineBase> make_claimant(ResultStore& store) {
  if (store.invariants().empty()) store.post_invariants(claims_about(store.program().system));
  return nullptr;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(against_exploration)

BOOST_AUTO_TEST_CASE(models) { hold_against_exploration(plain_model, for_hardware, 100, true); }
BOOST_AUTO_TEST_CASE(models_with_arrays) { hold_against_exploration(array_model, for_hardware, 100, true); }
BOOST_AUTO_TEST_CASE(programs) { hold_against_exploration(tests::random_program, all, 100, true); }

BOOST_AUTO_TEST_CASE(pdr_on_models) { hold_against_exploration(plain_model, pdr_alone, 100, true); }
BOOST_AUTO_TEST_CASE(pdr_on_arrays) { hold_against_exploration(array_model, pdr_alone, 100, false); }
BOOST_AUTO_TEST_CASE(pdr_on_programs) { hold_against_exploration(tests::random_program, pdr_alone, 100, true); }

BOOST_AUTO_TEST_CASE(k_induction_on_arrays) {
  hold_against_exploration(array_model, k_induction_alone, 50, false, 100);
}
BOOST_AUTO_TEST_CASE(houdini_on_programs) { hold_against_exploration(tests::random_program, houdini_alone, 80, false); }
BOOST_AUTO_TEST_CASE(polynomials_on_programs) {
  hold_against_exploration(multiplying_program, polynomials_alone, 5, false);
}
BOOST_AUTO_TEST_CASE(arithmetic_on_programs) {
  hold_against_exploration(multiplying_program, arithmetic_alone, 50, false, 20'000, 40);
}
BOOST_AUTO_TEST_CASE(spacer_on_programs) {
  hold_against_exploration(tests::random_program, spacer_alone, 60, false, 300);
}

// No engine that only finds failures takes part, since it would close a check before a wrong proof of it could show.
BOOST_AUTO_TEST_CASE(provers_that_start_from_claimed_sets) {
  const auto with_claims = [](Provers provers) {
    provers.insert(provers.begin(), {make_claimant});
    return provers;
  };
  hold_against_exploration(program_with_hidden_bounds, with_claims(pdr_alone), 100, true, 1'000'000, 100);
  hold_against_exploration(program_with_hidden_bounds, with_claims(k_induction_alone), 20, false, 100, 100);
  hold_against_exploration(program_with_hidden_bounds, with_claims(polynomials_alone), 5, false, 1'000'000, 100);
  hold_against_exploration(program_with_hidden_bounds, with_claims(houdini_alone), 80, false, 1'000'000, 100);
  hold_against_exploration(program_with_hidden_bounds, with_claims(arithmetic_alone), 15, false, 20'000, 20);
  hold_against_exploration(program_with_hidden_bounds, with_claims(spacer_alone), 15, false, 300, 20);
}

// Terms are simplified under these bounds, so after a round that left them, anything could be proved.
BOOST_AUTO_TEST_CASE(no_round_leaves_the_bounds_or_the_invariant_of_its_relation) {
  unsigned bounded_bits = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const ir::Program program = ir::optimise(program_with_hidden_bounds(seed), {});
    ProgramRelation builder(program, claimed_sets(program.system, claims_about(program.system)), {},
                            [] { return false; });
    std::optional<TransitionRelation> relation;
    while (!relation) relation = builder.step();
    ir::Terms& terms = relation->terms;
    const ir::Term arrival = relation->states.front().next;
    ir::Substitution afterwards(terms);
    ir::Term is_broken = ir::Terms::no;
    for (const TransitionRelation::State& state : relation->states) {
      afterwards.set(state.term, state.next);
      if (!state.meaning || !terms.sort(state.term).is_word()) continue;
      const ir::Term greatest = terms.constant(terms.bounds(state.term).greatest(), terms.width(state.term));
      is_broken =
          terms.bit_or(is_broken, terms.bit_and(terms.eq(arrival, state.cut_point), terms.ult(greatest, state.next)));
      bounded_bits += terms.width(state.term) == 1 && state.slot.variable < program.system.variables.size() &&
                              program.system.variables[state.slot.variable].is_key
                          ? 1
                          : 0;
    }
    is_broken = terms.bit_or(is_broken, terms.bit_not(afterwards(relation->invariant)));
    const auto solver = solvers::make_solver({}, terms, [] { return false; });
    BOOST_TEST((solver->solve(std::array{relation->invariant, is_broken}, 100'000) == solvers::Answer::unsatisfiable));
  }
  BOOST_TEST(bounded_bits > 50);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers

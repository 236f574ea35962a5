#include <boost/test/unit_test.hpp>

#include "checkers/proofs/algebra/algebraic_solver.hpp"
#include "tests/support/random_terms.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;
using ir::Word;

/// Evaluates terms with random values for their leaves.
ir::Substitution random_assignment(ir::Terms& terms, std::mt19937_64& random) {
  return {terms, terms, [&](Term leaf) {
            const ir::Width width = terms.width(leaf);
            return terms.constant(std::min(random() & ir::all_ones(width), terms.bounds(leaf).greatest()), width);
          }};
}

Word value_of(const Polynomial& polynomial, const std::function<Word(Term)>& value) {
  Word sum = 0;
  for (auto [monomial, product] : polynomial.factors) {
    for (const Term term : monomial) product *= value(term);
    sum += product;
  }
  return sum;
}

bool refutes(TransitionRelation& relation, const std::vector<Term>& conditions,
             AlgebraicSolver::Sums sums = AlgebraicSolver::Sums::exact) {
  return AlgebraicSolver(relation, solvers::make_solver({}, relation.terms, {}), sums, [] { return false; })
      .refutes(conditions);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(algebra)

BOOST_AUTO_TEST_CASE(an_expansion_is_right_wherever_its_conditions_hold) {
  unsigned compared = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    ir::Terms terms;
    std::mt19937_64 random(seed);
    const Term term = tests::RandomTerms(terms, seed, {{1, 3, 4, 6}}).word(6, 3);
    const ir::Width width = seed % 3 == 0 ? 4 : 6;
    ir::Substitution now = random_assignment(terms, random);
    const auto value = [&](Term part) { return terms.word(now(part)).value_or(0); };
    Expansion expansion(terms, width, {value, [&](Term a, Term b) { return terms.eq(a, b); }});
    const Polynomial expanded = expansion.difference(term, terms.constant(0, 6));
    const std::vector<Polynomial> laws = expansion.division_laws();
    for (unsigned other = 0; other < 20; ++other, now.clear()) {
      const auto is_wrong = [&](const Polynomial& polynomial, Word expected) {
        if (!std::ranges::all_of(polynomial.conditions, value)) return other == 0;
        ++compared;
        return ((value_of(polynomial, value) - expected) & ir::all_ones(width)) != 0;
      };
      BOOST_TEST_REQUIRE(!is_wrong(expanded, value(term)), "seed " << seed);
      for (const Polynomial& law : laws) BOOST_TEST_REQUIRE(!is_wrong(law, 0), "seed " << seed);
    }
  }
  BOOST_TEST(compared > 30000);
}

BOOST_AUTO_TEST_CASE(what_an_assignment_satisfies_is_never_refuted) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    TransitionRelation relation;
    ir::Terms& terms = relation.terms;
    std::mt19937_64 random(seed);
    tests::RandomTerms make(terms, seed, {{2, 3}});
    ir::Substitution now = random_assignment(terms, random);
    std::vector<Term> truths;
    for (unsigned count = 0; count < 10; ++count) {
      const ir::Width width = 2 + count % 2;
      const Term factor = make.word(width, 1);
      const Term product = terms.mul(factor, make.word(width, 2));
      const Term comparison = terms.binary(count % 5 == 0 ? Op::slt : Op::eq, product, make.word(width, 1));
      truths.push_back(terms.eq(comparison, now(comparison)));
    }
    BOOST_TEST_REQUIRE(!refutes(relation, truths, static_cast<AlgebraicSolver::Sums>(seed % 2)), "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(multiplies_equations_but_never_halves_them) {
  TransitionRelation relation;
  ir::Terms& terms = relation.terms;
  const Term x = relation.fresh({64});
  const Term y = relation.fresh({64});
  const Term z = relation.fresh({64});
  const auto times = [&](Word factor) {
    return terms.eq(terms.binary(Op::mul, terms.mul(x, y), factor), terms.binary(Op::mul, z, factor));
  };
  BOOST_TEST(refutes(relation, {times(1), terms.ne(terms.mul(terms.mul(x, z), y), terms.mul(z, z))}));
  BOOST_TEST(refutes(relation, {times(3), terms.bit_not(times(1))}));
  BOOST_TEST(refutes(relation, {times(2), terms.bit_not(times(4))}));
  BOOST_TEST(!refutes(relation, {times(2), terms.bit_not(times(1))}));
}

BOOST_AUTO_TEST_CASE(finds_every_multiple_of_an_equation_with_an_even_leading_factor) {
  const Polynomial zero{{{{Term{4}}, 4}, {{Term{3}}, 1}}, {}};
  for (Word factor = 0; factor < 256; ++factor) {
    Polynomial multiple;
    multiple.add(zero, factor, {}, 8);
    BOOST_TEST(Ideal(8, {zero}).why_zero(multiple).has_value(), "factor " << factor);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers

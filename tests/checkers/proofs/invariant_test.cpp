#include "checkers/proofs/invariant.hpp"

#include <boost/test/unit_test.hpp>

#include "checkers/engines/induction/relation_builder.hpp"
#include "checkers/engines/pdr/pdr.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/programs.hpp"

namespace brainscan::checkers {
namespace {

/// A register of four bits that counts from 0 to 9 and starts again. It is bad at 12.
ir::System decimal_counter() {
  return tests::lowered(
      "btor2",
      "1 sort bitvec 4\n2 sort bitvec 1\n3 zero 1\n4 state 1 x\n5 init 1 4 3\n6 constd 1 9\n"
      "7 eq 2 4 6\n8 inc 1 4\n9 ite 1 7 3 8\n10 next 1 4 9\n11 constd 1 12\n12 eq 2 4 11\n13 bad 12\n");
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_invariant_must_hold_at_first_be_kept_and_exclude_its_goals) {
  const auto relation = std::make_shared<const TransitionRelation>(relation_of_hardware(decimal_counter()));
  ir::Terms terms = relation->terms;
  const ir::Term x = relation->states.at(0).term;
  const auto claim = [&](ir::Term condition, std::vector<std::size_t> goals) {
    return std::make_shared<const InductiveInvariant>(relation, terms, condition, std::move(goals));
  };
  BOOST_TEST(confirm(std::array{claim(terms.ult(x, 10), {0})}, {}));
  BOOST_TEST(!confirm(std::array{claim(ir::Terms::no, {0})}, {}));
  BOOST_TEST(!confirm(std::array{claim(terms.ult(x, 11), {0})}, {}));
  BOOST_TEST(!confirm(std::array{claim(ir::Terms::yes, {0})}, {}));
  BOOST_TEST(confirm(std::array{claim(terms.ult(x, 10), {}), claim(terms.ult(x, 11), {0})}, {}));
}

BOOST_AUTO_TEST_CASE(pdr_keeps_its_invariant) {
  const Result result = tests::result_of(decimal_counter(), {{make_relation_builder}, {make_pdr}});
  BOOST_TEST(name(result.verdict) == "safe");
  BOOST_TEST_REQUIRE(result.inductive_invariants.size() == 1U);
  BOOST_TEST(result.inductive_invariants[0]->excluded_goals == std::vector<std::size_t>{0});
  BOOST_TEST(confirm(result.inductive_invariants, {}));
}

}  // namespace brainscan::checkers

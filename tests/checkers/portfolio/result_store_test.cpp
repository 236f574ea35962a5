#include "checkers/portfolio/result_store.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/programs.hpp"

using namespace brainscan;
using namespace brainscan::tests;
using checkers::Engine;

BOOST_AUTO_TEST_CASE(the_store_refuses_contradictions) {
  const ir::System system = brainfuck("+++!");
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options{.wants_invariants = true};
  checkers::ResultStore proved{system, program, options};
  proved.post_safe(Engine::intervals, 0);
  BOOST_CHECK_THROW(proved.try_witness(Engine::fuzz, {}, 10), checkers::InternalError);
  checkers::ResultStore refuted{system, program, options};
  BOOST_CHECK(refuted.try_witness(Engine::fuzz, {}, 2).empty());
  BOOST_CHECK_EQUAL(refuted.try_witness(Engine::fuzz, {}, 3).size(), 1U);
  BOOST_CHECK_THROW(refuted.post_safe(Engine::intervals, 0), checkers::InternalError);
  BOOST_CHECK_THROW(refuted.post_bound(Engine::bmc, 0, 3), checkers::InternalError);
}

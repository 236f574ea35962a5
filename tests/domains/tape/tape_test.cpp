#include "domains/tape/tape.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/programs.hpp"

using namespace brainscan;
using namespace brainscan::domains;

BOOST_AUTO_TEST_CASE(a_state_covers_another_only_if_its_gaps_do) {
  const ir::System system = tests::lowered_file("tape.b", "+[>+]!");
  const ir::Program program = ir::optimise(system, {});
  ProgramInfo info{program};
  StateSpace space{info, Arena(abstractions().back(), Relations::none)};
  AbstractState ones{&space, {system.entry, std::vector<Value>(system.variables.size()), {{{8, 64}, {}}}}};
  ones.left_gap = {0, {{IntervalSet::exactly(1, 8)}}};
  AbstractState ones_and_twos = ones;
  ones_and_twos.left_gap = {0, {{IntervalSet::between(1, 2, 8)}}};
  BOOST_CHECK(ones_and_twos.covers(ones));
  BOOST_CHECK(!ones.covers(ones_and_twos));
  BOOST_CHECK(join(ones, ones_and_twos).covers(ones_and_twos));
}

#include "checkers/engines/intervals/cover.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/intervals/oracle.hpp"
#include "tests/support/programs.hpp"

using namespace brainscan;
using namespace brainscan::checkers::intervals;

BOOST_AUTO_TEST_CASE(a_state_covers_another_only_if_its_gaps_do) {
  const ir::System system = tests::lowered_file("tape.b", "+[>+]!");
  const ir::Program program = ir::optimise(system, {});
  const checkers::Options options;
  checkers::Board board{system, program, options};
  Subject subject{program};
  Context context{board, subject, {}};
  Path ones{{system.entry, std::vector<domains::Value>(system.variables.size()), {{{8, 64}, {}}}}};
  ones.left_gap = {0, {domains::IntervalSet::exactly(1, 8)}};
  Path ones_and_twos = ones;
  ones_and_twos.left_gap->pattern[0] = join(ones.left_gap->pattern[0], domains::IntervalSet::exactly(2, 8));
  BOOST_CHECK(covers(context, ones_and_twos, ones));
  BOOST_CHECK(!covers(context, ones, ones_and_twos));
}

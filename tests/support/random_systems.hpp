#pragma once

#include <set>

#include "ir/system.hpp"

namespace brainscan::tests {

/// One location with a few bits of state: free and dependent initial values, inputs, a constraint, perhaps an array.
ir::System random_model(unsigned seed, bool has_array);

/// Several locations with branches, loops, a procedure, free values, an array, assumptions and both kinds of check.
ir::System random_program(unsigned seed);

/// The checks that some run fails, found by visiting every state. Variables and indexes must be narrow.
std::set<ir::CheckId> failing_checks(ir::System system);

}  // namespace brainscan::tests

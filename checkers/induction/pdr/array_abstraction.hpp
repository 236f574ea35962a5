#pragma once

#include "checkers/induction/machine.hpp"

namespace brainscan::checkers::induction {

/// Rids the goals of arrays, by making states of some elements: all of a small array, and of a large one those at
/// indexes that never change. Any other read gives any value. So the machine keeps its runs and may gain more, which
/// is good for proofs only. Gives whether there were arrays.
bool abstract_arrays(Machine& machine);

}  // namespace brainscan::checkers::induction

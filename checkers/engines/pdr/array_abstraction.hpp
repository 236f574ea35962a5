#pragma once

#include "checkers/proofs/relation/transition_relation.hpp"

namespace brainscan::checkers {

/// Rids the goals of arrays, by making states of some elements: all of a small array, and of a large one those at
/// indexes that never change. Any other read gives any value. So the relation keeps its runs and may gain more, which
/// is good for proofs only. Such a state's `meaning` is the element. Gives whether there were arrays.
bool abstract_arrays(TransitionRelation& relation);

}  // namespace brainscan::checkers

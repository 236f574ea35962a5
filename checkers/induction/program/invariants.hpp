#pragma once

#include "checkers/induction/ledger.hpp"

namespace brainscan::checkers::induction {

/// Adds to a program's `invariant` what can be guessed from random runs and proved by induction, and proves the goals
/// that follow from it at once. A guess that is not inductive is weakened by the counterexample until it is, as in
/// Houdini (Flanagan and Leino, 2001). Throws solvers::Stopped.
void find_invariants(Machine& machine, Ledger& ledger);

}  // namespace brainscan::checkers::induction

#pragma once

#include "checkers/induction/ledger.hpp"

namespace brainscan::checkers::induction {

/// Property-directed reachability, or IC3 (Bradley, 2011; Eén, Mishchenko and Brayton, 2011): it learns, clause by
/// clause, an invariant that makes the goals inductive. It returns once the ledger says to stop, or no goal is open
/// but those that fail when arrays are abstracted. Throws as `Ledger::refute` does.
void run_pdr(Machine machine, Ledger& ledger);

}  // namespace brainscan::checkers::induction

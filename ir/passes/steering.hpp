#pragma once

#include "ir/system.hpp"

namespace brainscan::ir {

/// Finds the program counter of a machine that is modelled as one location, and makes it a partition key: a variable
/// that indexes a table that never changes, and whose next value depends on what it finds there.
void mark_steering_variables(System& system);

}  // namespace brainscan::ir

#pragma once

#include "frontends/c/lowering/unit.hpp"

namespace brainscan::frontends::c {

/// Adds an `uninitialized-variable` check to each read that some path reaches without assigning the local, and a flag
/// to each such local. All other reads are safe on their face. The procedure's calls must not be linked yet.
void check_definite_assignment(ir::System& system, const Body& body);

}  // namespace brainscan::frontends::c

#pragma once

#include <span>

#include "frontends/cstar/lowering/unit.hpp"

namespace brainscan::frontends::cstar {

/// Makes pointers remember their blocks. An address names its block only within that block's range, and pointer
/// arithmetic can carry it into the range of another. So each variable through which a moved pointer can get to an
/// access is given a hidden partner for the pointer's `Memory::drift`, and the access is checked against the block that
/// the pointer came from. Copies and casts keep the drift; the result of integer arithmetic has none.
///
/// Call it before `link_calls`, which then passes and saves the partners like any other variables.
void track_drift(Unit& unit, std::span<Body> bodies);

}  // namespace brainscan::frontends::cstar

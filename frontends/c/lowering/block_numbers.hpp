#pragma once

#include <span>

#include "frontends/c/lowering/unit.hpp"

namespace brainscan::frontends::c {

/// Makes each loop that may create blocks keep their count below its limit. Engines take that limit for granted, so
/// they would otherwise conclude that a loop which needs more blocks never ends, and call all that follows it safe.
void limit_block_numbers(Unit& unit, std::span<const Body> bodies);

}  // namespace brainscan::frontends::c

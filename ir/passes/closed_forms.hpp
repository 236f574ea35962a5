#pragma once

#include "ir/passes/fusion.hpp"

namespace brainscan::ir {

/// Replaces the rounds of counting loops by their sum, innermost loops first. `[->++<]` becomes two stores at a cost of
/// `1 + 6n` steps. Only rounds in which no site fails are skipped, and a loop that may never end stays a loop.
/// Gives whether anything changed.
bool close_loops(System& system, const Flow& flow, Fusion& fusion);

}  // namespace brainscan::ir

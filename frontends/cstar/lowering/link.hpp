#pragma once

#include <span>

#include "frontends/cstar/lowering/unit.hpp"

namespace brainscan::frontends::cstar {

/// Completes the calls of all procedures. Each procedure has one set of variables, so a call that may lead back to its
/// caller saves the locals that are needed afterwards on a stack. Gives whether there is such a call.
bool link_calls(ir::System& system, std::span<const Body> bodies);

}  // namespace brainscan::frontends::cstar

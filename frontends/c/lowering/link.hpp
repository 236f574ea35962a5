#pragma once

#include <span>

#include "frontends/c/lowering/unit.hpp"

namespace brainscan::frontends::c {

/// Completes the calls of all procedures. Each procedure has one set of variables, so a call that may lead back to its
/// caller saves the locals that are needed afterwards on a stack. Gives whether there is such a call.
/// If a run starts at `observed`, the result of that procedure counts as used.
bool link_calls(ir::System& system, std::span<const Body> bodies, ir::ProcedureId observed);

}  // namespace brainscan::frontends::c

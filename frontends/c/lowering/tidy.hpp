#pragma once

#include "ir/system.hpp"

namespace brainscan::frontends::c {

/// Removes the locations that only lead on and those that no procedure reaches, and numbers the checks in the order of
/// the text. A check in dead code stays, without a site.
/// Only `exited` may end a run without a site.
void tidy(ir::System& system, ir::LocationId exited);

}  // namespace brainscan::frontends::c

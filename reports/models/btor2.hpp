#pragma once

#include <string>

#include "ir/system.hpp"

namespace brainscan::reports {

/// A system that was lowered with `single_steps` as a BTOR2 model: one transition for each step, and one `bad` line for
/// each check, in their order. A comment at the top says up to which step that is exact.
[[nodiscard]] std::string to_btor2(const ir::System& system);

}  // namespace brainscan::reports

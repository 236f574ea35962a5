#pragma once

#include <string>

#include "ir/system.hpp"

namespace brainscan::reports {

/// For a check with an alarm, one sentence on what the abstraction could not keep: "it does not know that `i < n`".
[[nodiscard]] std::string doubt_about(const ir::System& system, ir::CheckId check);

}  // namespace brainscan::reports

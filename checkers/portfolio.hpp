#pragma once

#include <chrono>

#include "checkers/check.hpp"

namespace brainscan::checkers {

/// Runs the engine that `options` names, or all of them, until `deadline` at the latest.
[[nodiscard]] Result run_engines(const ir::System& system, const Options& options,
                                 std::chrono::steady_clock::time_point deadline);

}  // namespace brainscan::checkers

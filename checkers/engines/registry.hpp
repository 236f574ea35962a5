#pragma once

#include <vector>

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// The engines that the store's options choose for its program, in the order of their first slices.
[[nodiscard]] std::vector<EngineEntry> engines_for(const ResultStore& store);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Bounded model checking by symbolic execution with merging. Each round explores further, and then asks which checks
/// can fail, until they are decided or the bound is covered. It waits for the concrete prefix, if there is one.
[[nodiscard]] std::unique_ptr<EngineBase> make_bmc(ResultStore& store);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Testing for a system that the fuzzer cannot drive by bytes: runs with random free values.
[[nodiscard]] std::unique_ptr<EngineBase> make_random_simulation(ResultStore& store);

}  // namespace brainscan::checkers

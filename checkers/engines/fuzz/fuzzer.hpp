#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Testing: one input for each run. It takes turns between trying every short input and coverage-guided mutation, and
/// goes concolic when mutation stalls. The same seed gives the same runs. It waits for the concrete prefix.
[[nodiscard]] std::unique_ptr<EngineBase> make_fuzzer(ResultStore& store);

/// One turn of a fraction of a millisecond, which is enough for many small programs.
[[nodiscard]] std::unique_ptr<EngineBase> make_brief_fuzzer(ResultStore& store);

}  // namespace brainscan::checkers

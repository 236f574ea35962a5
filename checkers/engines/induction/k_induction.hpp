#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// k-induction (Sheeran, Singh and Stålmarck, 2000). The base case shows that goals hold in the first k rounds, or
/// finds a failure. The step shows that wherever they have held for k rounds in a row, they hold in the next.
[[nodiscard]] std::unique_ptr<EngineBase> make_k_induction(ResultStore& store);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Posts the program's transition relation, on which the provers work, or the reason why there is none. If the interval
/// engine's first sets come later, it posts a second relation that has those.
[[nodiscard]] std::unique_ptr<EngineBase> make_relation_builder(ResultStore& store);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Property-directed reachability, or IC3 (Bradley, 2011; Eén, Mishchenko and Brayton, 2011): it learns, clause by
/// clause, an invariant that excludes the goals' failures, and posts it. It gives up on a goal that fails only because
/// arrays are abstracted.
[[nodiscard]] std::unique_ptr<EngineBase> make_pdr(ResultStore& store);

}  // namespace brainscan::checkers

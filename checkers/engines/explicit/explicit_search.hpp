#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Explicit-state model checking. It follows every run concretely, the one with the fewest steps first. At a read it
/// tries each byte and the end of the input, unless a run has been there in the same state after no more steps. That is
/// Dijkstra's algorithm on the program's states, and it beats merging where few states are left after each byte.
/// It works for BMC and in its name: see `ResultStore::explicit_budget`.
[[nodiscard]] std::unique_ptr<EngineBase> make_explicit_search(ResultStore& store);

}  // namespace brainscan::checkers

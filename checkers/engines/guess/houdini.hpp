#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Guesses an invariant for each cut point of a program from random runs, and weakens it by each counterexample to
/// induction until it is inductive, as in Houdini (Flanagan and Leino, 2001). It posts the invariant, and proves the
/// goals that follow from it at once.
[[nodiscard]] std::unique_ptr<EngineBase> make_houdini(ResultStore& store);

}  // namespace brainscan::checkers

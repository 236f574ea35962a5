#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// Writes a program's relation as Horn clauses over the integers, with a predicate for each cut point, and has Z3's
/// Spacer (Komuravelli, Gurfinkel and Chaki, 2014) look for linear invariants. It only proves.
[[nodiscard]] std::unique_ptr<EngineBase> make_spacer(ResultStore& store);

}  // namespace brainscan::checkers

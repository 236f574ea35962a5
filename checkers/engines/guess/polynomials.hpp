#pragma once

#include "checkers/engines/engine.hpp"

namespace brainscan::checkers {

/// For programs that multiply or divide variables. It fits polynomial equations to the states of runs on small inputs,
/// as DIG does (Nguyen et al., 2012), and keeps those that algebra shows to be inductive. It posts no invariant,
/// because the other provers would turn its products into gates.
[[nodiscard]] std::unique_ptr<EngineBase> make_polynomial_prover(ResultStore& store);

}  // namespace brainscan::checkers

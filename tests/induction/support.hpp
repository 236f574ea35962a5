#pragma once

#include "checkers/induction/ledger.hpp"

namespace brainscan::tests {

/// Runs `prover` on a board of its own, which is stopped if that takes unreasonably long.
checkers::Result result_of(const ir::System& system, const std::function<void(checkers::Board&)>& prover,
                           const checkers::Options& options = {});

}  // namespace brainscan::tests

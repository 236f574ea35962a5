#pragma once

#include <string>

#include "checkers/induction/ledger.hpp"

namespace brainscan::tests {

/// Runs `prover` on a board of its own, which is stopped if that takes unreasonably long.
checkers::Result result_of(const ir::System& system, const std::function<void(checkers::Board&)>& prover,
                           const checkers::Options& options = {});

/// The file's name tells the language.
ir::System system_of(const std::string& name, const std::string& text);

}  // namespace brainscan::tests

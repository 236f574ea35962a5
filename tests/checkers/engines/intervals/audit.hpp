#pragma once

#include "checkers/check.hpp"

// Holds what the interval engine claims against concrete runs.
namespace brainscan::tests {

struct Audit {
  /// Empty if no run contradicts a claim.
  std::string complaint;
  /// What was compared, so that a test can tell that it has tested something.
  std::uint64_t sets = 0;
  std::uint64_t proofs = 0;
};

/// Runs the engine alone, as `--engine intervals` does.
checkers::Result analyse(const ir::System& system, checkers::Options options = {}, std::uint64_t most_work = 1'000'000);

/// Analyses `system` in one domain and on one rung, and runs it on each of `witnesses`. No run may fail a check that
/// was called safe, or leave the invariants, neither those for the user nor those for other engines.
Audit audit(ir::System system, const domains::Abstraction& domain, unsigned rung,
            std::span<const checkers::Witness> witnesses, ir::Step step_limit);

}  // namespace brainscan::tests

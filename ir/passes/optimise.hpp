#pragma once

#include "ir/flow.hpp"
#include "ir/liveness.hpp"

namespace brainscan::ir {

struct PassOptions {
  /// Without this, the system is only analysed.
  bool rewrite = true;
  /// Lets liveness assume that each computed target is a place where a call resumes. An engine that finds a run for
  /// which that is false must start again without it.
  bool trust_returns = true;
  /// Called between the passes, and often within the longest. It may throw to end the work.
  std::function<void()> poll = [] {};
};

/// A system ready for an engine. Variables, checks and locations keep their ids, and a run from any location has the
/// same steps, effects and failures as in the original. Only dead variables may differ.
struct Program {
  System system;
  Flow flow;
  Liveness liveness;
  /// False also where the system has computed jumps other than returns.
  bool trusts_returns = true;
  bool is_hardware_model = false;
};

[[nodiscard]] Program optimise(System system, const PassOptions& options);

}  // namespace brainscan::ir

#pragma once

#include <functional>

#include "checkers/run/run.hpp"

namespace brainscan::reports {

/// Which steps of a run are wanted: so many from its start, and so many before its end.
struct TraceWindow {
  ir::Step head = 0;
  ir::Step tail = 0;
  /// A longer run takes too long to follow step by step, and only its head is visited.
  ir::Step longest_run = 0;
  const std::atomic<bool>* interrupted = nullptr;
};

/// Replays a finding on the system with single steps, and visits each command, statement or instruction within the
/// window. The failing one comes last. Gives false if the run was not followed to its end.
bool trace(const ir::System& single_steps, ir::CheckId check, const checkers::Finding& finding, TraceWindow window,
           const std::function<void(const checkers::Moment&)>& visit);

}  // namespace brainscan::reports

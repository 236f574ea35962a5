#pragma once

#include "reports/models/btor2_schedule.hpp"

namespace brainscan::reports {

/// Whether the system is a hardware model: one location whose assumptions come first and whose checks end no run, and
/// one edge back to it that is always taken, takes one step and has no effect but `havoc`.
[[nodiscard]] bool is_machine(const ir::System& system);

/// The hardware model with the same checks, which fail at the same steps. Its variables are the system's, a new state
/// `location`, and new inputs for the bytes that are read. `location` is n at the n-th of the schedule's `starts`,
/// from 1, and 0 once the run has ended.
[[nodiscard]] ir::System to_machine(const ir::System& system, const Schedule& schedule);

}  // namespace brainscan::reports

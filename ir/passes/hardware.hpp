#pragma once

#include "ir/system.hpp"

namespace brainscan::ir {

/// Whether the system is a hardware model: one location that always leads to itself in one step, with its assumptions
/// before its checks, none of which ends a run.
[[nodiscard]] bool is_hardware_model(const System& system);

/// Finds the program counter of a processor's hardware model, and makes it a partition key: a variable that indexes a
/// table that never changes, and whose next value depends on what it finds there.
void mark_program_counters(System& system);

}  // namespace brainscan::ir

#pragma once

#include "cli/invocation.hpp"
#include "cli/status.hpp"

namespace brainscan::cli {

/// Makes an Examination of each program and of each one in a folder, `-j` at a time, and writes their reports. Each has
/// a process of its own and a copy of `invocation` in which only `programs` differs, so any question can be asked.
/// Whatever goes wrong with one program becomes its row. Gives the worst status.
[[nodiscard]] Status examine_each(Invocation invocation);

}  // namespace brainscan::cli

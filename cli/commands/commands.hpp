#pragma once

#include "cli/invocation.hpp"

// Each command ends the process with its exit status, or throws.
namespace brainscan::cli {

/// Carries out whichever command the invocation names.
[[noreturn]] void execute(const Invocation& invocation);

[[noreturn]] void classic(const Invocation& invocation);
/// `check` of one program, and `compare`.
[[noreturn]] void check(const Invocation& invocation);
[[noreturn]] void run(Invocation invocation);
[[noreturn]] void export_model(const Invocation& invocation);
[[noreturn]] void demo(const Invocation& invocation);

}  // namespace brainscan::cli

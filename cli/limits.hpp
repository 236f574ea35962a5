#pragma once

#include "checkers/check.hpp"

namespace brainscan::cli {

/// Under `ulimit -v` or `-d`, lowers the memory limit so that a search stops with what it has established before an
/// allocation fails. Call it before any thread starts.
void fit_to_process_limits(checkers::Options& options);

}  // namespace brainscan::cli

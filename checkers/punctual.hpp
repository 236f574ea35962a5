#pragma once

#include <memory>

#include "checkers/check.hpp"

namespace brainscan::checkers {

/// Like `check`, but returns within a moment of the time limit or an interruption, whatever the passes, the engines and
/// the solvers are in the middle of. Those may then still be running, on threads that nobody waits for, so the process
/// must end by `std::_Exit`. The callbacks in `options` are not called after the return.
[[nodiscard]] Result check_punctually(std::shared_ptr<const ir::System> system, const Options& options);

}  // namespace brainscan::checkers

#pragma once

#include "checkers/run/run.hpp"

namespace brainscan::checkers {

/// The variables that the failure condition reads. For an array with a cursor, that is the element under the cursor.
[[nodiscard]] std::vector<NamedValue> values_behind(const ir::System& system, const ir::Site& site,
                                                    const Moment& moment);

/// Repeats the finding's run on `system`, as the front end made it, and asks its `ir::Explainer` for the cause.
/// Empty if there is none, or if the run is too long to take step by step.
[[nodiscard]] std::string explain(const ir::System& system, ir::CheckId check, const Finding& finding,
                                  const std::function<std::string(ir::Position)>& place);

}  // namespace brainscan::checkers

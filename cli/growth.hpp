#pragma once

#include "checkers/check.hpp"

namespace brainscan::cli {

/// How BMC's formula grows with the bound. That is taken from `results` if one of them has enough points for a plot.
/// Otherwise BMC is run for k = 1, 2, 4 and so on, until it has decided everything, the curve is long enough, or its
/// timeout has passed.
[[nodiscard]] std::vector<checkers::Growth> growth_for_plot(const std::shared_ptr<const ir::System>& system,
                                                            const std::vector<checkers::Result>& results,
                                                            checkers::Options options);

}  // namespace brainscan::cli

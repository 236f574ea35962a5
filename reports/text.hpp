#pragma once

#include "reports/layout.hpp"
#include "reports/report.hpp"

namespace brainscan::reports {

/// Findings and alarms in full, the other checks as a list, and the program's verdict in the last line.
[[nodiscard]] std::string to_text(const Report& report, Palette palette);

/// The same for several engines, with one row for each check and one column for each engine.
[[nodiscard]] std::string to_comparison(const Report& report, Palette palette);

}  // namespace brainscan::reports

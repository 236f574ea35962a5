#pragma once

#include <string>

#include "reports/report.hpp"

namespace brainscan::reports {

/// A finding of a hardware model in BTOR2's witness format, as btorsim replays it.
[[nodiscard]] std::string btor2_witness(const ir::System& system, ir::CheckId check, const checkers::Finding& finding);

/// The witness of the earliest finding, since btorsim takes only one. Empty if there is no finding.
[[nodiscard]] std::string to_witness(const Report& report);

}  // namespace brainscan::reports

#pragma once

#include "reports/report.hpp"

namespace brainscan::reports {

/// One page that needs no other file and no network.
[[nodiscard]] std::string to_html(const Report& report);

}  // namespace brainscan::reports

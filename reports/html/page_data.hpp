#pragma once

#include "reports/report.hpp"

namespace brainscan::reports {

/// The JSON that the page's scripts know as `data`.
[[nodiscard]] std::string page_data(const Report& report);

}  // namespace brainscan::reports

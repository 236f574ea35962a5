#pragma once

#include "reports/many.hpp"

namespace brainscan::reports {

/// A table of the programs, each linked to the page whose relative path has the same place in `pages`.
[[nodiscard]] std::string index_page(const std::vector<Outcome>& outcomes, const std::vector<std::string>& pages,
                                     double seconds);

/// The page of a program that has no report, with what was said about it on standard error.
[[nodiscard]] std::string failure_to_html(const Outcome& outcome, std::string_view messages);

}  // namespace brainscan::reports

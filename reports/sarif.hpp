#pragma once

#include "reports/many.hpp"
#include "reports/report.hpp"

// SARIF 2.1.0, the OASIS format for editors and CI.
namespace brainscan::reports {

/// A result for each check that is not safe, with a code flow for findings and alarms, and one for each warning.
[[nodiscard]] std::string to_sarif(const Report& report);

/// The log of a program that has no report.
[[nodiscard]] std::string failure_to_sarif(const Outcome& outcome);

/// One log with one run, from logs that the two functions above have written. The gravest results come first, and
/// unless `lists_all`, there are no more than GitHub's code scanning shows.
[[nodiscard]] std::string merge_sarif(const std::vector<std::string>& logs, bool lists_all = false);

}  // namespace brainscan::reports

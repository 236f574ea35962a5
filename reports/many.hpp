#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/layout.hpp"
#include "reports/report.hpp"

// What is said of many programs together.
namespace brainscan::reports {

struct Outcome {
  std::string program;
  std::optional<checkers::Verdict> verdict;  ///< None after an error.
  std::string gist;                          ///< One printable line.
  double seconds = 0;

  [[nodiscard]] std::string_view verdict_name() const { return verdict ? name(*verdict) : "error"; }
};

/// A report in a few words: what decides its verdict.
[[nodiscard]] std::string gist(const Report& report);

/// One row for each program, and the totals.
[[nodiscard]] std::string closing_table(const std::vector<Outcome>& outcomes, double seconds, Palette palette);

}  // namespace brainscan::reports

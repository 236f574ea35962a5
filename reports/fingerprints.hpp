#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "reports/places.hpp"

namespace brainscan::reports {

/// Names for results that stay the same when lines are added or indented elsewhere, so that GitHub's code scanning
/// knows an alert again. A line's name is the one that GitHub's upload-sarif action computes, which warns of any other.
class Fingerprints {
 public:
  /// `places` must outlive it.
  explicit Fingerprints(const Places& places) : places_(&places) {}

  /// For the next result of `rule`. A second one on the same line gets a suffix, or the two would be one alert.
  [[nodiscard]] std::string next(std::string_view rule, ir::Position position);

 private:
  struct Line {
    std::uint64_t hash = 0;
    std::uint32_t occurrence = 0;  ///< Among the lines with this hash, from 1.
  };

  static std::vector<Line> hash_lines(std::string_view text);

  const Places* places_;
  std::map<std::uint32_t, std::vector<Line>> files_;
  std::map<std::tuple<std::uint32_t, std::string, std::string>, std::size_t> uses_;  ///< By file, rule and name.
};

}  // namespace brainscan::reports

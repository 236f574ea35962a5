#pragma once

#include <string>
#include <vector>

#include "reports/report.hpp"

namespace brainscan::reports {

/// A way to a check, packed for the page's stepper, which unpacks it in trace.js.
///
/// The text is a list of numbers. Each is written five bits to a character, lowest first, as '?' plus the bits, or
/// '_' plus the bits if more follow. Each moment has its place, the steps since the one before, the number of
/// changes, and for each change a slot and its new value. Slot 0 is the depth of calls, the next `call_slots` hold
/// the places of the innermost calls at their depth modulo that number, and a `Watch`'s slots come after those.
struct Recording {
  static constexpr std::size_t call_slots = 8;

  std::string text;
  /// False if the run was too long to follow to its end.
  bool is_complete = true;
};

/// Records the findings and alarms of one report, within one allowance of time and size for them all.
class Recorder {
 public:
  explicit Recorder(const Report& report) : report_(&report) {}

  /// For a check whose best result has a finding or an alarm.
  [[nodiscard]] Recording record(ir::CheckId check);

  /// For each place that the recordings speak of, its location in the system with single steps.
  [[nodiscard]] const std::vector<ir::LocationId>& places() const { return places_; }
  /// The recorded value of a variable whose notation is no unsigned number is an index into these.
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }

 private:
  Recording record_finding(ir::CheckId check, const checkers::Finding& finding);
  std::uint32_t place_of(ir::LocationId location);
  ir::Word number_of(const std::string& text);

  const Report* report_;
  std::vector<ir::LocationId> places_;
  std::vector<std::uint32_t> place_numbers_;
  std::vector<std::string> texts_{"0"};
  std::map<std::string, ir::Word> text_numbers_{{"0", 0}};
  ir::Step steps_to_keep_ = 2'500'000;
  ir::Step steps_to_follow_ = 40'000'000;
};

}  // namespace brainscan::reports

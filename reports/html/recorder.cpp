#include "reports/html/recorder.hpp"

#include <algorithm>
#include <utility>

#include "reports/escape.hpp"
#include "reports/outline.hpp"
#include "reports/trace.hpp"
#include "reports/watch.hpp"

namespace brainscan::reports {
namespace {

/// What is kept of each end of a run that is too long to keep whole.
constexpr ir::Step end_steps = 5000;
/// With more variables than this in view, a step counts as several against the allowance.
constexpr std::size_t usual_variables = 64;

void pack(std::string& text, std::uint64_t number) {
  for (; number >= 32; number /= 32) text += static_cast<char>('_' + number % 32);
  text += static_cast<char>('?' + number);
}

}  // namespace

std::uint32_t Recorder::place_of(ir::LocationId location) {
  if (location >= place_numbers_.size()) place_numbers_.resize(report_->single_steps().locations.size(), ir::no_id);
  if (place_numbers_[location] == ir::no_id) {
    place_numbers_[location] = static_cast<std::uint32_t>(places_.size());
    places_.push_back(location);
  }
  return place_numbers_[location];
}

ir::Word Recorder::number_of(const std::string& text) {
  const auto [entry, is_new] = text_numbers_.try_emplace(text, texts_.size());
  if (is_new) texts_.push_back(printable(text));
  return entry->second;
}

Recording Recorder::record(ir::CheckId check) {
  const checkers::CheckResult& result = report_->best(check);
  if (result.finding) return record_finding(check, *result.finding);
  Recording recording;
  for (const ir::LocationId location :
       whole_path(*report_->system, report_->single_steps(), result.alarm->trace, check)) {
    for (const std::uint32_t number : {place_of(location), 0U, 0U}) pack(recording.text, number);
  }
  return recording;
}

Recording Recorder::record_finding(ir::CheckId check, const checkers::Finding& finding) {
  const ir::System& system = report_->single_steps();
  Watch watch(system);
  const std::size_t weight = 1 + watch.variables(ir::no_id).size() / usual_variables;
  TraceWindow window{end_steps, end_steps, std::max(steps_to_follow_ / weight, 2 * end_steps)};
  if (finding.step <= steps_to_keep_ / weight) {
    window.head = window.longest_run = ir::most_steps;
    steps_to_keep_ -= finding.step * weight;
  } else if (finding.step <= steps_to_follow_ / weight) {
    steps_to_follow_ -= finding.step * weight;
  }

  Recording recording;
  ir::Step last_step = 0;
  std::array<ir::Word, 1 + Recording::call_slots> stack{};
  std::vector<Watch::Change> changes;
  const auto set = [&](std::size_t slot, ir::Word value) {
    if (std::exchange(stack[slot], value) != value) changes.push_back({slot, value});
  };
  recording.is_complete = trace(system, check, finding, window, [&](const checkers::Moment& moment) {
    changes.clear();
    const std::vector<ir::LocationId>& calls = moment.calls();
    set(0, calls.size());
    for (std::size_t depth = calls.size() - std::min(calls.size(), Recording::call_slots); depth < calls.size();
         ++depth) {
      set(1 + depth % Recording::call_slots, place_of(calls[depth]));
    }
    for (auto [slot, value] : watch.changes(moment)) {
      if (slot < watch.first_cell() && system.variables[slot].notation != ir::Notation::unsigned_number) {
        const std::string typed = ir::typed_text(system, static_cast<ir::VariableId>(slot), moment);
        value = number_of(typed.empty() ? std::to_string(value) : typed);
      }
      changes.push_back({stack.size() + slot, value});
    }
    pack(recording.text, place_of(moment.location()));
    pack(recording.text, moment.step() - std::exchange(last_step, moment.step()));
    pack(recording.text, changes.size());
    for (const auto& [slot, value] : changes) {
      pack(recording.text, slot);
      pack(recording.text, value);
    }
  });
  return recording;
}

}  // namespace brainscan::reports

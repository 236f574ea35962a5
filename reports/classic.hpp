#pragma once

#include <atomic>
#include <functional>

#include "reports/report.hpp"

// The output of the original BrainScan.
namespace brainscan::reports {

struct ClassicOptions {
  bool is_full_trace = false;
  const std::atomic<bool>* interrupted = nullptr;
};

/// The first finding or alarm, with the commands that lead to it. A full trace can be larger than memory, so `write`
/// gets it in pieces.
void write_classic(const Report& report, ClassicOptions options, const std::function<void(std::string_view)>& write);

/// The line that explains a verdict other than `safe` and `unsafe`, or nothing.
[[nodiscard]] std::string classic_remark(const Report& report);

}  // namespace brainscan::reports

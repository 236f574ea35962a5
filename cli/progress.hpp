#pragma once

#include <chrono>
#include <optional>

#include "checkers/check.hpp"
#include "reports/places.hpp"

namespace brainscan::cli {

/// While it exists, a terminal shows how far a check has come, and its findings as they arrive. A check that ends
/// within a blink shows nothing.
class Progress {
 public:
  /// Sets the callbacks of `options`. Both must outlive it.
  Progress(const ir::System& system, checkers::Options& options);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

 private:
  void update(std::size_t decided, std::optional<ir::Step> bound);

  const ir::System* system_;
  checkers::Options* options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<reports::Places> places_;
  std::vector<std::pair<ir::CheckId, ir::Step>> findings_;
  std::size_t findings_shown_ = 0;
};

/// "[#####     ]"
[[nodiscard]] std::string progress_bar(std::size_t done, std::size_t total);

}  // namespace brainscan::cli

#include "cli/progress.hpp"

#include <algorithm>

#include "cli/terminal.hpp"
#include "reports/format.hpp"
#include "reports/wording.hpp"

namespace brainscan::cli {

using reports::formatted;

Progress::Progress(const ir::System& system, checkers::Options& options) : system_(&system), options_(&options) {
  if (!is_terminal(Stream::error)) return;
  options.on_progress = [this](std::size_t decided, std::optional<ir::Step> bound) { update(decided, bound); };
  options.on_finding = [this](ir::CheckId check, const checkers::Finding& finding) {
    constexpr std::size_t most_findings = 20;
    const bool is_new = std::ranges::count(findings_, check, &std::pair<ir::CheckId, ir::Step>::first) == 0;
    if (is_new && findings_.size() < most_findings) findings_.emplace_back(check, finding.step);
  };
}

Progress::~Progress() {
  options_->on_progress = nullptr;
  options_->on_finding = nullptr;
  show_progress("");
}

void Progress::update(std::size_t decided, std::optional<ir::Step> bound) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (elapsed < std::chrono::milliseconds(250)) return;
  for (; findings_shown_ < findings_.size(); ++findings_shown_) {
    if (!places_) places_.emplace(*system_->origin);
    const auto [id, step] = findings_[findings_shown_];
    const ir::Check& check = system_->checks[id];
    tell(formatted("found {} at {}, step {}\n", reports::title(check), places_->full(check.position), step));
  }
  const std::size_t checks = system_->reported_checks();
  show_progress(formatted("{} {}: {} of {} decided{}, {:.0f} of {:.0f} s; Ctrl-C reports now",
                          progress_bar(decided, checks), name(options_->engine), decided, checks,
                          bound ? formatted(", k = {}", *bound) : "", elapsed.count(), options_->timeout.count()));
}

std::string progress_bar(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 16;
  return formatted("[{:{}}]", std::string(total == 0 ? width : done * width / total, '#'), width);
}

}  // namespace brainscan::cli

#include "cli/growth.hpp"

#include <algorithm>

#include "checkers/check.hpp"

namespace brainscan::cli {

std::vector<checkers::Growth> growth_for_plot(const std::shared_ptr<const ir::System>& system,
                                              const std::vector<checkers::Result>& results, checkers::Options options) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t enough_points = 5;
  for (const checkers::Result& result : results) {
    // A round that was cut short has not covered a larger bound than the one before.
    std::vector<checkers::Growth> points;
    for (const checkers::Growth& point : result.growth) {
      if (points.empty() || points.back().bound < point.bound) points.push_back(point);
    }
    if (points.size() >= enough_points) return points;
  }
  const auto deadline = Clock::now() + options.timeout;
  const auto is_over = [&] {
    return Clock::now() >= deadline || (options.interrupted != nullptr && *options.interrupted);
  };
  // A curve shows its shape long before these. Beyond them, a proof of milliseconds would wait for its plot.
  constexpr ir::Step longest_run = 1U << 18U;
  constexpr std::size_t most_terms = 20'000;
  const ir::Step last = options.bound.value_or(longest_run);
  options.engine = checkers::Engine::bmc;
  options.wants_invariants = false;
  std::vector<checkers::Growth> growth;
  for (ir::Step k = std::min<ir::Step>(1, last); !is_over(); k = std::min(2 * k, last)) {
    options.bound = k;
    options.timeout = deadline - Clock::now();
    const checkers::Result result = checkers::check(*system, options);
    if (is_over()) break;
    // Up to the first read there is no formula.
    growth.push_back(result.growth.empty() ? checkers::Growth{} : result.growth.back());
    growth.back().bound = k;
    const bool needs_more =
        std::ranges::any_of(result.checks, [&](const checkers::CheckResult& check) { return check.bound >= k; });
    if (growth.size() >= enough_points && growth.back().terms > most_terms) break;
    if (k == last || !needs_more || (options.stop_at_first && result.verdict == checkers::Verdict::unsafe)) break;
  }
  return growth;
}

}  // namespace brainscan::cli

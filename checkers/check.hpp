#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "checkers/result.hpp"
#include "solvers/solver.hpp"

namespace brainscan::checkers {

class Board;

/// What the interval engine knows of a word.
enum class AbstractDomain : std::uint8_t { interval, sets };

struct Options {
  Engine engine = Engine::automatic;
  std::optional<ir::Step> bound;
  /// Failures before this step are not reported, as with bitme's -kmin. Only for checks that do not end a run.
  ir::Step first_step = 0;
  std::chrono::duration<double> timeout{30};
  std::size_t memory_limit = std::size_t{4} << 30U;  ///< In bytes, for the whole process.
  bool stop_at_first = false;
  std::optional<unsigned> precision;  ///< Pins one rung of the interval engine.
  bool wants_invariants = false;
  bool use_passes = true;
  bool use_concreteness = true;
  /// After so many edges, BMC goes on in native code where that is available.
  std::uint64_t edges_before_native_code = 100'000;
  solvers::Choice solver;
  std::uint64_t seed = 0;
  std::optional<unsigned> threads;  ///< The calling one included. By default, one for each core.
  std::optional<AbstractDomain> domain;
  /// Once this is set, by a signal handler for instance, the check ends with what it has established.
  const std::atomic<bool>* interrupted = nullptr;
  /// Called for each confirmed finding as it comes, from any thread but never from two at once.
  std::function<void(ir::CheckId, const Finding&)> on_finding;
  /// Called about ten times a second, under the same terms.
  std::function<void(std::size_t decided_checks, std::optional<ir::Step> bound)> on_progress;
  /// Given each board that the engines start on, to keep if it likes, and null once that board no longer counts.
  std::function<void(std::shared_ptr<Board>)> on_board;
};

/// Gives each check of `system` a verdict. Throws InternalError and solvers::SolverError.
[[nodiscard]] Result check(const ir::System& system, const Options& options);

}  // namespace brainscan::checkers

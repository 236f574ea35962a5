#pragma once

#include <condition_variable>
#include <thread>

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// Runs engines on threads of their own, in turns, and stops them when time or memory is up or the user interrupts.
class Crew {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::hours for_ever{24 * 365};

  explicit Crew(Board& board) : board_(board) {}
  Crew(const Crew&) = delete;
  ~Crew();

  /// On the calling thread, for work that is too short to need limits.
  void run_at_once(const std::function<void()>& engine);
  /// `share` is its claim to the cores, beside that of the others.
  void start(std::function<void()> engine, double share = 1);

  /// Waits until all engines have ended, or for `patience`, or until `is_ready` holds. Gives whether work is left: the
  /// board has open checks and has not been stopped. Throws what an engine threw.
  bool wait(
      Clock::duration patience = for_ever, const std::function<bool()>& is_ready = [] { return false; });

 private:
  void enforce_limits();

  Board& board_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_look_ = start_;
  Clock::time_point last_progress_ = start_;
  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::size_t running_ = 0;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace brainscan::checkers

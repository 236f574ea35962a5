#pragma once

#include <condition_variable>
#include <thread>

#include "checkers/board.hpp"

namespace brainscan::checkers {

/// Runs engines on threads of their own, and stops them when time or memory is up or the user interrupts.
class Crew {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Crew(Board& board) : board_(board) {}
  Crew(const Crew&) = delete;
  ~Crew();

  void start(std::function<void()> engine);
  /// Waits until all engines have ended, or for `patience`. Gives whether work is left: the board has open checks and
  /// has not been stopped. Throws what an engine threw.
  bool wait(Clock::duration patience = std::chrono::hours{24 * 365});

 private:
  void enforce_limits();

  Board& board_;
  Clock::time_point last_progress_ = Clock::now();
  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::size_t running_ = 0;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace brainscan::checkers

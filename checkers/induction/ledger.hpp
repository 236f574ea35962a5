#pragma once

#include <mutex>

#include "checkers/board.hpp"
#include "checkers/induction/machine.hpp"

namespace brainscan::checkers::induction {

/// What is known of a machine's goals, which are named by their places in `Machine::goals`. It passes that on to the
/// board. Any thread may call any member, each with its own copy of the machine.
class Ledger {
 public:
  Ledger(Board& board, const Machine& machine);

  [[nodiscard]] Board& board() const { return *board_; }
  [[nodiscard]] bool should_stop() const { return is_closed_ || board_->should_stop() || board_->open_checks() == 0; }
  /// Makes `should_stop` hold.
  void close() { is_closed_ = true; }

  [[nodiscard]] std::vector<std::size_t> open_goals() const;
  [[nodiscard]] std::vector<std::size_t> proved_goals() const;

  void prove(const std::vector<std::size_t>& goals);
  /// The goals fail in the last round of `run`. Throws UnexpectedJump, OutOfReach and InternalError.
  void refute(const std::vector<std::size_t>& goals, Machine& machine, const Run& run);

 private:
  enum class Status : std::uint8_t { open, proved, refuted };

  Board* board_;
  std::vector<ir::CheckId> checks_;
  std::atomic<bool> is_closed_ = false;
  mutable std::mutex mutex_;
  std::vector<Status> statuses_;
};

}  // namespace brainscan::checkers::induction

#pragma once

#include <deque>

#include "checkers/fuzz/trials.hpp"

namespace brainscan::checkers {

/// Tries every input, shortest first. An input is only made longer if its run asks for more, and runs that do not end
/// take turns. If that comes to an end, the checks that never failed are safe.
class Exhaustion {
 public:
  /// It tries no longer input.
  static constexpr std::size_t most_bytes = 3;

  /// Both must outlive it.
  Exhaustion(Board& board, Trials& trials);

  void work(std::uint64_t edges);

  /// Work is left, and no run has asked for more than `most_bytes`.
  [[nodiscard]] bool is_promising() const { return !needs_more_bytes_ && !(unfinished_.empty() && to_extend_.empty()); }

 private:
  struct Attempt {
    Input input;
    std::uint64_t edges = 0;
    bool is_extended = false;
  };

  void attempt(Attempt attempt);

  Board& board_;
  Trials& trials_;
  std::deque<Attempt> unfinished_;
  std::deque<Input> to_extend_;
  unsigned next_byte_ = 0;
  std::uint64_t edges_on_unfinished_ = 0;
  std::uint64_t edges_on_extending_ = 0;
  bool needs_more_bytes_ = false;
};

}  // namespace brainscan::checkers

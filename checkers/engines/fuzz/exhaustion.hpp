#pragma once

#include <deque>

#include "checkers/engines/concrete_runner.hpp"

namespace brainscan::checkers {

/// Tries every input, shortest first. An input is only made longer if its run asks for more, and runs that do not end
/// take turns. If that comes to an end, the checks that never failed are safe.
class Exhaustion {
 public:
  /// Both must outlive it.
  Exhaustion(ResultStore& store, ConcreteRunner& runner);

  void work(std::uint64_t edges);

  /// Work is left, and no run has asked for more bytes than are ever tried.
  [[nodiscard]] bool is_promising() const { return !needs_more_bytes_ && !(unfinished_.empty() && to_extend_.empty()); }
  [[nodiscard]] bool needs_a_second_byte() const { return !to_extend_.empty() && !to_extend_.back().empty(); }

 private:
  struct Attempt {
    Input input;
    std::uint64_t edges = 0;
    bool is_extended = false;
  };

  void attempt(Attempt attempt);

  ResultStore& store_;
  ConcreteRunner& runner_;
  std::deque<Attempt> unfinished_;
  std::deque<Input> to_extend_;
  unsigned next_byte_ = 0;
  std::uint64_t ended_runs_ = 0;
  std::uint64_t edges_on_unfinished_ = 0;
  std::uint64_t edges_on_extending_ = 0;
  bool needs_more_bytes_ = false;
};

}  // namespace brainscan::checkers

#pragma once

#include <cstddef>
#include <functional>

namespace brainscan::solvers {

/// Thrown out of long work once `should_stop` says so. What was finished before stays valid.
struct Stopped {};

/// Asks `should_stop` only now and then, so that an inner loop can afford to.
class Stopper {
 public:
  /// Without a function, it never stops.
  explicit Stopper(std::function<bool()> should_stop = {}) : should_stop_(std::move(should_stop)) {}

  /// Counts `work`, in units of about making one gate. Throws Stopped.
  void poll(std::size_t work = 1) {
    work_ += work;
    if (work_ < work_between_questions) return;
    work_ = 0;
    if (should_stop_ && should_stop_()) throw Stopped{};
  }

 private:
  static constexpr std::size_t work_between_questions = 2048;

  std::function<bool()> should_stop_;
  std::size_t work_ = 0;
};

}  // namespace brainscan::solvers

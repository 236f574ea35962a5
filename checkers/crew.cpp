#include "checkers/crew.hpp"

#include <algorithm>

#include "checkers/memory_use.hpp"

namespace brainscan::checkers {
namespace {

constexpr std::chrono::milliseconds shortest_turn{1};
constexpr std::chrono::milliseconds between_looks{10};
constexpr std::chrono::milliseconds between_progress_reports{100};
constexpr std::string_view out_of_memory = "the memory limit was reached";

}  // namespace

Crew::~Crew() {
  if (const std::scoped_lock lock{mutex_}; running_ > 0) board_.stop("the check was abandoned");
  board_.rota().dissolve();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::run_at_once(const std::function<void()>& engine) {
  try {
    engine();
  } catch (const std::bad_alloc&) {
    board_.stop(out_of_memory);
  }
}

void Crew::start(std::function<void()> engine, double share) {
  const std::scoped_lock lock{mutex_};
  threads_.emplace_back([this, share, engine = std::move(engine)] {
    std::exception_ptr failure;
    try {
      const Rota::Seat seat{board_.rota(), share};
      run_at_once(engine);
    } catch (...) {
      failure = std::current_exception();
      // It may have found that something on the board is wrong.
      if (board_.options().on_board) board_.options().on_board(nullptr);
      board_.stop("an engine failed");
    }
    const std::scoped_lock ending{mutex_};
    if (!failure_) failure_ = failure;
    --running_;
    has_ended_.notify_one();
  });
  ++running_;
}

bool Crew::wait(Clock::duration patience, const std::function<bool()>& is_ready) {
  const Clock::time_point end = Clock::now() + patience;
  std::unique_lock lock{mutex_};
  while (running_ > 0 && Clock::now() < end && !is_ready()) {
    // Turns grow, since each change costs the caches, and stay short beside the time so far.
    const auto turn = std::clamp<Clock::duration>((Clock::now() - start_) / 16, shortest_turn, between_looks);
    has_ended_.wait_until(lock, std::min(end, Clock::now() + turn));
    if (Clock::now() >= last_look_ + between_looks) enforce_limits();
    if (board_.should_stop()) board_.rota().dissolve();
    board_.rota().rotate();
  }
  if (failure_) std::rethrow_exception(failure_);
  return board_.open_checks() > 0 && !board_.should_stop();
}

void Crew::enforce_limits() {
  last_look_ = Clock::now();
  board_.stop_if_due();
  if (memory_in_use() > board_.options().memory_limit) board_.stop(out_of_memory);
  if (Clock::now() < last_progress_ + between_progress_reports) return;
  last_progress_ = Clock::now();
  board_.report_progress();
}

}  // namespace brainscan::checkers

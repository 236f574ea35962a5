#include "checkers/punctual.hpp"

#include <future>
#include <thread>
#include <utility>

#include "checkers/board.hpp"

namespace brainscan::checkers {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks{10};
/// Engines that end in this time get to post their last bounds and their statistics.
constexpr std::chrono::milliseconds grace{200};

/// A check on another thread, and all that it refers to.
class Job {
 public:
  Job(std::shared_ptr<const ir::System> system, Options options)
      : system_(std::move(system)), options_(std::move(options)) {
    mute_when_abandoned(options_.on_finding);
    mute_when_abandoned(options_.on_progress);
    options_.on_board = [this](std::shared_ptr<Board> board) {
      const std::scoped_lock lock{mutex_};
      board_.swap(board);
    };
  }

  [[nodiscard]] Result run() const { return check(*system_, options_); }

  /// Gives what has been established so far.
  Result abandon() {
    std::unique_lock lock{mutex_};
    is_abandoned_ = true;
    const std::shared_ptr<Board> board = board_;
    lock.unlock();
    if (board) {
      board->stop_if_due();
      return board->result();
    }

    return {.engine = options_.engine,
            .verdict = system_->reported_checks() == 0 ? Verdict::safe : Verdict::unknown,
            .checks = std::vector(system_->checks.size(),
                                  CheckResult{.reason = "the check was stopped before an engine got to it"})};
  }

 private:
  template <class... Arguments>
  void mute_when_abandoned(std::function<void(Arguments...)>& callback) {
    if (!callback) return;
    callback = [this, loud = std::move(callback)](Arguments... arguments) {
      const std::scoped_lock lock{mutex_};
      if (!is_abandoned_) loud(arguments...);
    };
  }

  std::shared_ptr<const ir::System> system_;
  Options options_;
  std::mutex mutex_;
  std::shared_ptr<Board> board_;
  bool is_abandoned_ = false;
};

}  // namespace

Result check_punctually(std::shared_ptr<const ir::System> system, const Options& options) {
  const Clock::time_point start = Clock::now();
  const auto job = std::make_shared<Job>(std::move(system), options);
  std::promise<Result> promise;
  std::future<Result> future = promise.get_future();
  std::thread([job, promise = std::move(promise)]() mutable {
    try {
      promise.set_value(job->run());
    } catch (...) {
      promise.set_exception(std::current_exception());
    }
  }).detach();

  const auto is_due = [&] {
    return Clock::now() - start >= options.timeout || (options.interrupted != nullptr && *options.interrupted);
  };
  while (!is_due() && future.wait_for(between_looks) != std::future_status::ready) {
  }
  if (future.wait_for(grace) == std::future_status::ready) return future.get();
  Result result = job->abandon();
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return result;
}

}  // namespace brainscan::checkers

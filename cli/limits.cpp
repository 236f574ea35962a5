#include "cli/limits.hpp"

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "cli/files.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "platform/linux.hpp"

namespace brainscan::cli {
namespace {

std::atomic<const ReadingLimits*> reading_limits = nullptr;

/// Reading may always take this much, so that a small program gets its report under any limits.
constexpr std::chrono::milliseconds spare_time{300};
constexpr std::size_t spare_memory = std::size_t{32} << 20U;

/// The ticks count processor time, so a wait for input is not interrupted.
void tick_every(suseconds_t microseconds) {
  const itimerval timer{{.tv_usec = microseconds}, {.tv_usec = microseconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

std::string reading_error(const Invocation& invocation, std::string_view cause) {
  return error_line(name_of(invocation.programs.back()), Status::refused, cause, palette_for(Stream::error));
}

}  // namespace

ReadingLimits::ReadingLimits(const Invocation& invocation)
    // `run` has a timer of its own, and by default no limit.
    : deadline_(invocation.command == Command::run
                    ? checkers::Clock::time_point::max()
                    : std::max(invocation.checking.deadline(), checkers::Clock::now() + spare_time)),
      memory_limit_(std::max(invocation.checking.memory_limit, platform::memory_in_use() + spare_memory)),
      too_slow_(reading_error(invocation, "reading it takes longer than the time limit; see --timeout")),
      too_large_(reading_error(invocation, "reading it takes more than the memory limit; see --memory-limit")) {
  reading_limits = this;
  struct sigaction action {};
  action.sa_handler = on_tick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGVTALRM, &action, nullptr);
  tick_every(10'000);
}

ReadingLimits::~ReadingLimits() {
  tick_every(0);
  reading_limits = nullptr;
}

void ReadingLimits::on_tick(int /*signal*/) {
  const ReadingLimits* limits = reading_limits;
  if (limits == nullptr) return;
  const bool is_too_slow = checkers::Clock::now() > limits->deadline_;
  if (!is_too_slow && platform::memory_in_use() <= limits->memory_limit_) return;
  std::ignore = platform::write_all(STDERR_FILENO, is_too_slow ? limits->too_slow_ : limits->too_large_);
  leave(Status::refused);
}

void fit_to_process_limits(checkers::Options& options) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    platform::economise_address_space();
    // Ours counts only the pages in use. Theirs also counts stacks, libraries and the spare room of containers.
    options.memory_limit = std::min<std::size_t>(options.memory_limit, limit.rlim_cur / 3 * 2);
  }
}

}  // namespace brainscan::cli

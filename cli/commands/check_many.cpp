#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <thread>
#include <utility>

#include "cli/child.hpp"
#include "cli/commands/commands.hpp"
#include "cli/examination.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/json.hpp"
#include "reports/sarif.hpp"

namespace brainscan::cli {
namespace {

using Clock = std::chrono::steady_clock;
using reports::Outcome;

/// A child that is still there so long after its time limit hangs, and is ended.
constexpr unsigned grace_seconds = 20;

/// A child's output is a line with the verdict as one digit and the gist, and then its report.
void examine_in_child(Invocation invocation, const Argument& program, reports::Palette palette) {
  alarm(static_cast<unsigned>(invocation.checking.timeout.count()) + grace_seconds);
  invocation.programs = {program};
  const Examination examination(invocation);
  const checkers::Verdict verdict = examination.report().verdict();
  print(reports::formatted("{}{}\n{}", static_cast<int>(verdict), reports::gist(examination.report()),
                           examination.rendered(palette)));
  leave(status_of(verdict));
}

/// The line of a child's messages that says why it has no report.
std::string cause_in(const std::string& errors) {
  const std::size_t word = errors.rfind("error: ");
  const std::size_t start = word == std::string::npos ? 0 : errors.rfind('\n', word) + 1;
  return errors.substr(start, errors.find('\n', start) - start);
}

class Batch {
 public:
  explicit Batch(Invocation invocation)
      : output_(invocation), programs_(std::move(invocation.programs)), invocation_(std::move(invocation)) {}

  Status check_all() {
    const std::size_t jobs = invocation_.jobs.value_or(std::max(1U, std::thread::hardware_concurrency()));
    while (finished_ < programs_.size()) {
      while (outcomes_.size() < programs_.size() && (running_.size() < jobs || *interrupted_)) start_next();
      write_what_is_ready();
      show_progress(reports::formatted("{} {} of {} programs, {} unsafe", progress_bar(finished_, programs_.size()),
                                       finished_, programs_.size(), unsafe_));
      if (!running_.empty()) wait_for_one();
    }
    write_what_is_ready();
    close();
    return status_;
  }

 private:
  struct Job {
    Child child;
    std::size_t index = 0;
    Clock::time_point start;
  };

  struct Texts {
    std::string report;
    std::string messages;
  };

  void start_next() {
    const std::size_t index = outcomes_.size();
    outcomes_.push_back({.program = name_of(programs_[index])});
    if (*interrupted_) {
      outcomes_[index].verdict = checkers::Verdict::unknown;
      outcomes_[index].gist = "interrupted before it was checked";
      return record(index, Status::undecided, {});
    }
    const reports::Palette palette = output_.palette();
    const Clock::time_point start = Clock::now();
    const Child child([&] { examine_in_child(invocation_, programs_[index], palette); });
    running_.emplace(child.id(), Job{child, index, start});
  }

  void wait_for_one() {
    if (*interrupted_ && !std::exchange(has_told_children_, true)) {
      for (const auto& [id, job] : running_) kill(id, SIGTERM);
    }
    int wait_status = 0;
    const auto ended = running_.extract(wait(&wait_status));
    if (!ended) return;
    const Job& job = ended.mapped();
    Outcome& outcome = outcomes_[job.index];
    outcome.seconds = std::chrono::duration<double>(Clock::now() - job.start).count();
    Child::Ending ending = job.child.collect(wait_status);
    if (ending.signal != 0) {
      outcome.gist = ending.signal == SIGALRM ? "its check overran the time limit"
                                              : reports::formatted("its check died: {}", strsignal(ending.signal));
      reports::put(ending.errors, "{}: internal error: {}\n", reports::printable(outcome.program), outcome.gist);
      return record(job.index, Status::internal_error, {"", std::move(ending.errors)});
    }
    const std::size_t line_end = ending.output.find('\n');
    if (line_end == std::string::npos) {
      outcome.gist = cause_in(ending.errors);
      const bool was_refused = ending.status == static_cast<int>(Status::refused);
      return record(job.index, was_refused ? Status::refused : Status::internal_error, {"", std::move(ending.errors)});
    }
    outcome.verdict = static_cast<checkers::Verdict>(ending.output[0] - '0');
    outcome.gist = ending.output.substr(1, line_end - 1);
    record(job.index, status_of(*outcome.verdict), {ending.output.substr(line_end + 1), std::move(ending.errors)});
  }

  void record(std::size_t index, Status status, Texts texts) {
    ++finished_;
    if (status == Status::unsafe) ++unsafe_;
    status_ = worse(status_, status);
    ready_.emplace(index, std::move(texts));
  }

  /// Reports keep the programs' order, whichever ends first.
  void write_what_is_ready() {
    while (auto next = ready_.extract(written_)) {
      auto& [report, messages] = next.mapped();
      const Outcome& outcome = outcomes_[written_++];
      if (!messages.empty()) tell(messages);
      if (invocation_.format == Format::json) {
        output_.write(report.empty() ? reports::failure_to_json(outcome) : report);
      } else if (invocation_.format == Format::sarif) {
        logs_.push_back(report.empty() ? reports::failure_to_sarif(outcome) : std::move(report));
      } else if (!report.empty()) {
        output_.write(report + '\n');
      }
    }
  }

  void close() {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    if (invocation_.format == Format::sarif) output_.write(reports::merge_sarif(logs_));
    if (invocation_.format == Format::text)
      output_.write(reports::closing_table(outcomes_, seconds, output_.palette()));
    output_.commit();
    if (invocation_.format != Format::text)
      tell(reports::closing_table(outcomes_, seconds, palette_for(Stream::error)));
  }

  Output output_;
  std::vector<Argument> programs_;
  Invocation invocation_;  ///< Without programs.
  const std::atomic<bool>* interrupted_ = catch_interruptions();
  bool has_told_children_ = false;
  Clock::time_point start_ = Clock::now();
  std::map<pid_t, Job> running_;
  std::vector<Outcome> outcomes_;  ///< One for each program that has been started.
  std::map<std::size_t, Texts> ready_;
  std::vector<std::string> logs_;
  std::size_t finished_ = 0;
  std::size_t written_ = 0;
  std::size_t unsafe_ = 0;
  Status status_ = Status::safe;
};

}  // namespace

void check_many(Invocation invocation) {
  if (invocation.format == Format::html || invocation.format == Format::witness) {
    refuse("this format holds one program",
           "Use text, json or sarif for many, or --join if the files are one program.");
  }
  invocation.programs = with_folders_opened(invocation.programs, invocation.language);
  // Children cannot be waited for if the caller left this ignored.
  std::signal(SIGCHLD, SIG_DFL);
  leave(Batch(std::move(invocation)).check_all());
}

}  // namespace brainscan::cli

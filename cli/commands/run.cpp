#include "checkers/run/run.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "checkers/run/explain.hpp"
#include "cli/commands/commands.hpp"
#include "cli/limits.hpp"
#include "cli/program.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/places.hpp"
#include "reports/values.hpp"
#include "reports/watch.hpp"
#include "reports/wording.hpp"

namespace brainscan::cli {
namespace {

using End = checkers::RunResult::End;
using reports::formatted;

/// A model never ends by itself.
constexpr ir::Step default_model_steps = 100;
constexpr unsigned most_reports_of_a_check = 10;

/// Says on standard error what a run does.
class Narrator {
 public:
  /// A replay can be repeated, to find a fault's cause.
  Narrator(const ir::System& system, const std::optional<std::vector<std::uint8_t>>& input)
      : system_(system), input_(input), places_(*system.origin), watch_(system), failures_(system.checks.size()) {}

  /// Each line names what the step before it has changed, so that it can be written before the program blocks or ends.
  void step(const checkers::Moment& moment) {
    std::string changes;
    for (const auto& [slot, value] : watch_.changes(moment)) {
      const std::string typed =
          slot < watch_.first_cell() ? ir::typed_text(system_, static_cast<ir::VariableId>(slot), moment) : "";
      reports::add_to_list(changes, formatted("{} = {}", watch_.name(slot),
                                              typed.empty() ? reports::number_text(value) : reports::printable(typed)));
    }
    const ir::Position position = system_.locations[moment.location()].position;
    const std::string place = places_.counts_offsets() ? std::to_string(position.offset) : places_.brief(position);
    std::string lines = changes.empty() ? "" : formatted("{:18}{}\n", "", palette_.faint("-> " + changes));
    reports::put(lines, "{:6}  {:8}  {}\n", moment.step(), place, places_.code(position));
    tell(lines);
  }

  void failure(ir::CheckId id, ir::Step step) {
    if (failures_[id] == most_reports_of_a_check) return;
    const ir::Check& check = system_.checks[id];
    const bool is_last = ++failures_[id] == most_reports_of_a_check;
    const bool is_mark = check.kind == ir::kinds::mark;
    tell(formatted("{}: {} at step {}{}\n{}", palette_.strong(places_.full(check.position)),
                   is_mark ? palette_.warning(check.kind) : palette_.error(reports::title(check)), step,
                   is_last ? " (later times are not reported)" : "",
                   is_mark ? "" : places_.excerpt(check.position, palette_)));
    constexpr ir::Step longest_repeated_run = 20'000'000;
    if (!input_ || !check.ends_run || step > longest_repeated_run) return;
    const std::string cause = checkers::explain(system_, id, {.witness = {*input_}, .step = step},
                                                [&](ir::Position position) { return places_.brief(position); });
    if (!cause.empty()) tell(formatted("  {}  {}\n", palette_.faint("cause"), reports::printable(cause)));
  }

 private:
  const ir::System& system_;
  const std::optional<std::vector<std::uint8_t>>& input_;
  reports::Places places_;
  reports::Watch watch_;
  reports::Palette palette_ = palette_for(Stream::error);
  std::vector<std::uint8_t> failures_;
};

[[noreturn]] void leave_after(const checkers::RunResult& result, const checkers::RunOptions& options) {
  constexpr int by_signal = 128;
  switch (result.end) {
    case End::finished: std::_Exit(static_cast<int>(result.exit_code & 0xFFU));
    case End::faulted: leave(Status::unsafe);
    case End::discarded:
      tell(formatted("brainscan: an assumption does not hold at step {}, which ends the run\n", result.steps));
      leave(Status::safe);
    case End::out_of_memory:
      tell(formatted("brainscan: the program ran out of memory at step {}{}\n", result.steps,
                     result.fault == ir::no_id ? "; see --memory-limit" : ": its stack has met its heap"));
      leave(Status::unsafe);
    case End::stopped: break;
  }
  tell(formatted("brainscan: stopped after {}{}\n", reports::counted(result.steps, "step"),
                 is_time_up() ? ": the time is up" : ""));
  if (*options.interrupted && !is_time_up()) std::_Exit(by_signal + SIGINT);
  leave(Status::undecided);
}

}  // namespace

void run(Invocation invocation) {
  if (!invocation.repeat.empty() && !invocation.input) invocation.input.emplace();
  // Only a replay speaks of the exit code, and in either case the program goes on to deliver it.
  invocation.reading.skip_nonzero_exit |= !invocation.input;
  invocation.reading.is_live = !invocation.input;
  std::optional<ReadingLimits> limits(std::in_place, invocation);
  Program program(invocation);
  const bool counts_steps = invocation.wants_trace || invocation.checking.bound;
  ir::System system = counts_steps ? program.lower_to_single_steps() : program.lower();
  for (ir::Check& check : system.checks) check.ends_run &= check.kind != ir::kinds::nonzero_exit;
  tell_warnings(system);
  tell_open_width(system);

  // A fault's cause is looked for in the program as it was read, and only in a replay.
  const std::optional<ir::System> as_read = invocation.input ? std::optional{system} : std::nullopt;
  if (invocation.checking.use_passes && !counts_steps) system = checkers::optimised_for_runs(std::move(system));
  limits.reset();

  Narrator narrator(as_read ? *as_read : system, invocation.input);
  checkers::RunOptions options{.step_limit = invocation.checking.bound.value_or(
                                   system.origin->language == "btor2" ? default_model_steps : ir::most_steps),
                               .memory_limit = invocation.checking.memory_limit,
                               .use_passes = false,
                               .interrupted = catch_interruptions()};
  if (invocation.input) options.witness = {.input = *invocation.input, .repeat = invocation.repeat};
  options.on_failure = [&](ir::CheckId check, ir::Step step) {
    narrator.failure(check, step);
    return true;
  };
  if (invocation.wants_trace) {
    options.on_step = [&](const checkers::Moment& moment) {
      narrator.step(moment);
      // An endless run would otherwise outlive the `head` that reads its trace.
      if (std::ferror(stderr) != 0) refuse("cannot write the trace");
      return true;
    };
  }
  leave_after(checkers::run(system, options), options);
}

}  // namespace brainscan::cli

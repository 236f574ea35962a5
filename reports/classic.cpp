#include "reports/classic.hpp"

#include "reports/format.hpp"
#include "reports/outline.hpp"
#include "reports/trace.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Verdict;

/// The commands at each end of a trace that is shortened.
constexpr ir::Step kept_commands = 1000;
/// These take about a quarter of a second to follow, and some gigabytes to print.
constexpr ir::Step longest_followed_run = 20'000'000;
constexpr ir::Step longest_printed_run = 1'000'000'000;

std::string_view heading(std::string_view kind) {
  if (kind == ir::kinds::pointer_underflow) return "Pointer underflow.";
  if (kind == ir::kinds::cell_overflow) return "Cell overflow.";
  return kind == ir::kinds::cell_underflow ? "Cell underflow." : "! reached.";
}

std::optional<ir::CheckId> first_check(const Report& report) {
  const checkers::Result& result = report.results[0];
  const Verdict wanted = result.verdict == Verdict::unsafe ? Verdict::unsafe : Verdict::possible;
  if (result.first && result.checks[*result.first].verdict == wanted) return result.first;
  const std::vector<ir::CheckId> checks = report.checks_with(wanted);
  return checks.empty() ? std::nullopt : std::optional{checks[0]};
}

class TracePrinter {
 public:
  TracePrinter(std::string_view program, const std::function<void(std::string_view)>& write)
      : program_(program), write_(write) {}

  void add_line(std::string_view line) { put(pending_, "{}\n", line); }

  /// Steps must ascend. Those that are skipped are accounted for, with `excuse`.
  void add_command(ir::Step step, ir::Position position, std::string_view excuse = "; --full-trace shows them") {
    if (step > next_step_)
      put(pending_, "        ... {} left out{} ...\n", counted(step - next_step_, "command"), excuse);
    put(pending_, "        {}: {}\n", position.offset, program_[position.offset]);
    next_step_ = step + 1;
    if (pending_.size() > piece_size) flush();
  }

  void flush() {
    write_(pending_);
    pending_.clear();
  }

 private:
  static constexpr std::size_t piece_size = 1U << 16U;

  std::string_view program_;
  const std::function<void(std::string_view)>& write_;
  std::string pending_;
  ir::Step next_step_ = 0;
};

void print_finding(TracePrinter& printer, const Report& report, ir::CheckId check, ClassicOptions options) {
  const ir::System& system = report.single_steps();
  const checkers::Finding& finding = *report.best(check).finding;
  const bool is_printable = finding.step <= longest_printed_run;
  TraceWindow window{kept_commands, kept_commands, longest_followed_run, options.interrupted};
  if (options.is_full_trace && is_printable) window.head = window.longest_run = ir::most_steps;
  const bool is_complete = trace(system, check, finding, window, [&](const checkers::Moment& moment) {
    printer.add_command(moment.step(), system.locations[moment.location()].position);
  });
  if (is_complete) return;
  const ir::Position end = system.checks[check].position;
  if (is_printable) return printer.add_command(finding.step, end);
  printer.add_command(finding.step, end, "; the run is too long to trace");
}

void print_alarm(TracePrinter& printer, const Report& report, ir::CheckId check, ClassicOptions options) {
  const ir::System& system = report.single_steps();
  const std::vector<ir::LocationId> path = whole_path(*report.system, system, report.best(check).alarm->trace, check);
  for (std::size_t step = 0; step < path.size(); ++step) {
    if (options.is_full_trace || step < kept_commands || path.size() - step <= kept_commands) {
      printer.add_command(step, system.locations[path[step]].position);
    }
  }
}

}  // namespace

void write_classic(const Report& report, ClassicOptions options, const std::function<void(std::string_view)>& write) {
  const std::optional<ir::CheckId> check = first_check(report);
  if (!check) return;
  TracePrinter printer(report.system->origin->files[0].bytes, write);
  printer.add_line(heading(report.system->checks[*check].kind));
  if (report.best(*check).finding) {
    print_finding(printer, report, *check, options);
  } else if (report.best(*check).alarm) {
    print_alarm(printer, report, *check, options);
  }
  printer.flush();
}

std::string classic_remark(const Report& report) {
  const Verdict verdict = report.verdict();
  if (verdict == Verdict::safe || verdict == Verdict::unsafe) return "";
  const std::string detail = qualifier(report.best(report.checks_with(verdict).at(0)));
  return formatted("brainscan: {}{}: {}\n", name(verdict), detail.empty() ? "" : " (" + detail + ")", meaning(verdict));
}

}  // namespace brainscan::reports

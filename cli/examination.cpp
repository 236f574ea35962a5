#include "cli/examination.hpp"

#include <algorithm>

#include "checkers/check.hpp"
#include "cli/growth.hpp"
#include "cli/language.hpp"
#include "cli/progress.hpp"
#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "cli/transcript.hpp"
#include "cli/width.hpp"
#include "ir/transforms/select_checks.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/html/page.hpp"
#include "reports/json.hpp"
#include "reports/many.hpp"
#include "reports/sarif.hpp"
#include "reports/text.hpp"
#include "reports/witness.hpp"

namespace brainscan::cli {
namespace {

using Clock = std::chrono::steady_clock;
using reports::put;
using reports::shell_word;

std::string run_command(const Invocation& invocation) {
  constexpr std::size_t longest_text = 200;
  std::string command = "brainscan run";
  for (const auto& [kind, value] : invocation.programs) {
    if (kind == Argument::Kind::text) {
      put(command, " -e {}", value.size() > longest_text ? "TEXT" : shell_word(value));
    } else if (kind == Argument::Kind::standard_input) {
      command += " -";
    } else {
      put(command, " {}", shell_word(value.starts_with('-') ? "./" + value : value));
    }
  }
  const frontends::Source& reading = invocation.reading;
  if (!invocation.language.empty()) put(command, " --lang {}", invocation.language);
  if (reading.check_range) command += " -R";
  if (reading.strict) command += " --strict";
  if (!reading.entry.empty()) put(command, " --entry {}", shell_word(reading.entry));
  if (reading.bits) put(command, " --bits {}", *reading.bits);
  if (!reading.machine.empty()) put(command, " --machine {}", reading.machine);
  if (reading.input_length) put(command, " --input-bytes {}", *reading.input_length);
  for (const std::string& argument : reading.arguments) put(command, " --arg {}", shell_word(argument));
  return command;
}

std::vector<std::string> assumptions(const Invocation& invocation, const ir::Origin& origin) {
  std::vector<std::string> all{reading_of(origin)};
  all.insert(all.end(), origin.assumptions.begin(), origin.assumptions.end());
  if (invocation.question == reports::Question::halts) all.emplace_back("a run that ends by a fault halts");
  if (!invocation.selection.empty())
    all.push_back(reports::formatted("some kinds of check are left out ({})", invocation.selection));
  if (const ir::Step first = invocation.checking.first_step; first > 0)
    all.push_back(reports::formatted("marks and bad states before step {} do not count (-kmin)", first));
  return all;
}

/// If so, traces need no second reading of the program, which may take as long as checking it.
bool takes_single_steps(const ir::System& system) {
  const auto is_single = [&](const ir::Edge& edge) {
    return !edge.cost || system.terms.bounds(edge.cost).greatest() <= 1;
  };
  return std::ranges::all_of(
      system.locations, [&](const ir::Location& location) { return std::ranges::all_of(location.edges, is_single); });
}

}  // namespace

Examination::Examination(const Invocation& invocation, std::optional<Program> reference)
    : format_(invocation.format.value_or(Format::text)),
      compares_engines_(invocation.command == Command::compare),
      reading_limits_(std::in_place, invocation),
      program_(invocation) {
  const Clock::time_point start = Clock::now();
  const Clock::time_point deadline = invocation.checking.deadline();
  if (invocation.reference && !reference) reference = reference_of(invocation);
  if (reference) equivalence_ = equivalence_of(invocation, *reference, program_);
  system_ = reference ? std::shared_ptr<const ir::System>(equivalence_, &equivalence_->system())
                      : std::make_shared<const ir::System>(program_.lower_for_engines());
  reading_limits_.reset();
  if (format_ == Format::witness && system_->origin->language != "btor2") {
    refuse("only a BTOR2 model has witnesses", "export --to btor2 makes one from a program");
  }
  if (system_->origin->language == "btor2" && system_->reported_checks() == 0)
    refuse("the model has no 'bad' line, so there is nothing to check", "Was the file cut short?", program_.name());
  tell_warnings(*system_);
  report_ = {.program = program_.name(),
             .system = system_.get(),
             .assumptions = assumptions(invocation, *system_->origin),
             .run_command = run_command(invocation),
             .wants_statistics = invocation.wants_statistics,
             .wants_invariants = invocation.wants_invariants,
             .wants_iterations = invocation.wants_iterations,
             .proof_file = invocation.proof_file,
             .lists_all = invocation.lists_all,
             .leaves_kinds_out = !invocation.selection.empty(),
             .question = invocation.question};
  if (reference) describe_reference(report_, *reference, *equivalence_);
  report_.single_steps = [this]() -> const ir::System& {
    if (single_steps_) return *single_steps_;
    if (equivalence_) {
      single_steps_ =
          std::make_shared<const ir::System>(equivalence_->with_its_checks(program_.lower_to_single_steps()));
    } else if (system_->origin->has_coded_input || (format_ == Format::html && system_->origin->language == "c")) {
      // The engines' system does not spell out what printf writes, which the page shows.
      single_steps_ =
          std::make_shared<const ir::System>(ir::with_checks_of(program_.lower_to_single_steps(), *system_));
    } else {
      single_steps_ =
          takes_single_steps(*system_) ? system_ : std::make_shared<const ir::System>(program_.lower_to_single_steps());
    }
    return *single_steps_;
  };
  const NarrowReading narrow(invocation, program_, *system_, reference, equivalence_.get());
  run_engines(invocation, start);
  narrow.confirm(report_);
  if (system_->origin->has_coded_input) transcribe_inputs(report_, program_, deadline);
  if (report_.results.size() > 1) reports::require_agreement(report_);
}

void Examination::run_engines(const Invocation& invocation, Clock::time_point start) {
  checkers::Options options = invocation.checking;
  options.interrupted = catch_interruptions();
  options.uncoded_system = report_.single_steps;
  const bool is_illustrated = format_ == Format::html && !equivalence_ && report_.is_small_enough_to_illustrate();
  options.wants_invariants |= is_illustrated;
  options.stop_at_first |= invocation.command == Command::classic;
  // Writing the report cannot be cut short. It takes up to as long as reading did, since it may read the program again.
  const Clock::duration time_for_report = Clock::now() - start;
  for (const auto& [engine, domain] : invocation.engines) {
    // The limit is the program's, so each engine gets an even share of what the others have left.
    const std::chrono::duration<double> left = invocation.checking.timeout - (Clock::now() - start) - time_for_report;
    options.timeout =
        std::max(left, invocation.checking.timeout / 10) / (invocation.engines.size() - report_.results.size());
    options.engine = engine;
    options.domain = domain != nullptr ? domain : invocation.checking.domain;
    options.skips_cleanup = !is_illustrated && report_.results.size() + 1 == invocation.engines.size();
    const Progress progress(*system_, options);
    report_.results.push_back(equivalence_ ? equivalence_->check(options) : checkers::check(*system_, options));
  }
  // The plot may take a tenth of the time limit, but only a moment beyond that limit.
  using namespace std::chrono_literals;
  const std::chrono::duration<double> limit = invocation.checking.timeout;
  options.timeout = std::min<std::chrono::duration<double>>({limit / 10, 1s, limit + 400ms - (Clock::now() - start)});
  if (is_illustrated) report_.growth = growth_for_plot(system_, report_.results, options);
}

std::string Examination::rendered(reports::Palette palette) const {
  switch (format_) {
    case Format::json: return reports::to_json(report_);
    case Format::html: return reports::to_html(report_);
    case Format::witness: return reports::to_witness(report_);
    case Format::csv: return reports::to_csv({reports::outcome_of(report_)});
    case Format::sarif: return reports::to_sarif(report_);
    default: return compares_engines_ ? reports::to_comparison(report_, palette) : reports::to_text(report_, palette);
  }
}

}  // namespace brainscan::cli

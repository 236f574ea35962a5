#include "cli/transcript.hpp"

#include "checkers/run/interpreter.hpp"
#include "checkers/run/replay_lasso.hpp"
#include "checkers/run/run.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::cli {
namespace {

checkers::Witness typed(const ir::System& transcribed, const checkers::Finding& finding) {
  checkers::Witness text{.repeat = finding.witness.repeat};
  const auto append = [&](ir::Word /*descriptor*/, std::string_view bytes) {
    text.input.insert(text.input.end(), bytes.begin(), bytes.end());
  };
  checkers::RunOptions options = checkers::up_to(finding);
  options.on_output = append;
  options.use_passes = false;
  checkers::run(transcribed, options);
  return text;
}

/// Throws unless the finding replays, or the time is up first: a run that prints may take far longer than the silent
/// one on which the finding has been confirmed.
void confirm(const ir::System& spelled, const ir::System& optimised, ir::CheckId check,
             const checkers::Finding& finding, const std::function<bool()>& should_stop) {
  bool has_failed = false;
  if (finding.lasso) {
    has_failed =
        !checkers::replay_lasso(spelled, optimised, finding.witness, finding.step, *finding.lasso, should_stop).empty();
  } else {
    const checkers::RunOptions options{.witness = finding.witness, .is_silent = true, .step_limit = finding.step};
    const auto note = [&](const ir::Site& site, ir::Step step, const checkers::Moment& /*moment*/) {
      has_failed |= site.check == check && step == finding.step;
      return !has_failed;
    };
    checkers::interpret(optimised, {.options = options, .on_failure = note, .should_stop = should_stop});
  }
  if (!has_failed && !should_stop())
    throw checkers::InternalError("the text that a finding's input stands for does not lead to the finding");
}

}  // namespace

void transcribe_inputs(reports::Report& report, Program& program, checkers::Clock::time_point deadline) {
  using namespace std::chrono_literals;
  const auto should_stop = [end = std::max(deadline, checkers::Clock::now() + 300ms)] {
    return checkers::Clock::now() > end;
  };
  for (checkers::Result& result : report.results) {
    // As the engines had it, so that the same loops have closed forms.
    const ir::PassOptions passes{.trust_returns = result.trusts_returns};
    std::optional<ir::System> transcribed;
    std::optional<ir::System> optimised;
    for (ir::CheckId check = 0; check < report.system->reported_checks(); ++check) {
      std::shared_ptr<const checkers::Finding>& coded = result.checks[check].finding;
      if (!coded) continue;
      if (!transcribed) transcribed = ir::optimise(program.lower_to_transcribe(), passes).system;
      checkers::Finding finding = *coded;
      finding.witness = typed(*transcribed, *coded);
      if (!optimised) optimised = ir::optimise(report.single_steps(), passes).system;
      confirm(report.single_steps(), *optimised, check, finding, should_stop);
      coded = std::make_shared<const checkers::Finding>(std::move(finding));
    }
  }
}

}  // namespace brainscan::cli

#include "tests/cstar/programs.hpp"

#include "frontends/cstar/cstar.hpp"

namespace brainscan::tests {

frontends::Source cstar_source(const std::string& text) { return {.files = {{"test.c", text}}}; }

std::string place_in(const frontends::Source& source, ir::Position position) {
  if (!position) return "nowhere";
  const ir::LineIndex lines(source.files[position.file].bytes);
  return std::to_string(lines.line(position.offset)) + ":" + std::to_string(lines.column(position.offset));
}

Outcome outcome_of(frontends::Source source, const std::string& input, bool use_passes) {
  using End = checkers::RunResult::End;
  source.skip_nonzero_exit = true;
  const ir::System system = frontends::cstar::front_end.lower(source);
  Outcome outcome;
  const checkers::RunResult result =
      checkers::run(system, {.witness = checkers::Witness{.input = {input.begin(), input.end()}},
                             .on_output = [&](ir::Word, std::string_view bytes) { outcome.output += bytes; },
                             .step_limit = 10'000'000,
                             .use_passes = use_passes});
  outcome.steps = result.steps;
  if (result.end == End::faulted) {
    outcome.end = system.checks[result.fault].kind;
    outcome.place = place_in(source, system.checks[result.fault].position);
  } else if (result.end == End::finished) {
    outcome.end = "exit " + std::to_string(result.exit_code);
  } else {
    outcome.end = result.end == End::discarded ? "discarded" : "stopped";
  }
  return outcome;
}

}  // namespace brainscan::tests

#include "tests/frontends/c/programs.hpp"

#include "frontends/c/c.hpp"

namespace brainscan::tests {

frontends::Source cstar_source(const std::string& text) { return {.files = {{"test.cstar", text}}}; }

frontends::Source c_source(const std::string& text) {
  return {.files = {{"test.c", "#include \"usual.h\"\n" + text}}, .read_include = [](const std::string& path) {
            return path == "usual.h" ? std::optional<std::string>(usual_headers) : std::nullopt;
          }};
}

ir::System lowered(const frontends::Source& source) {
  using namespace frontends::c;
  return (source.files[0].name.ends_with(".cstar") ? cstar_front_end : c_front_end).lower(source);
}

std::string take_mark(frontends::Source& source) {
  std::string& text = source.files[0].bytes;
  const auto offset = static_cast<std::uint32_t>(text.find('@'));
  text.erase(offset, 1);
  return place_in(source, {.offset = offset});
}

std::string place_in(const frontends::Source& source, ir::Position position) {
  if (!position) return "nowhere";
  const ir::LineIndex lines(source.files[position.file].bytes);
  return std::to_string(lines.line(position.offset)) + ":" + std::to_string(lines.column(position.offset));
}

Outcome outcome_of(frontends::Source source, const std::string& input, bool use_passes) {
  using End = checkers::RunResult::End;
  source.skip_nonzero_exit = true;
  const ir::System system = lowered(source);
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

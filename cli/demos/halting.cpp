#include <algorithm>

#include "cli/demos/demos.hpp"
#include "cli/demos/stage.hpp"
#include "cli/files.hpp"
#include "cli/status.hpp"
#include "frontends/brainfuck/parser.hpp"
#include "reports/format.hpp"
#include "reports/wording.hpp"

namespace brainscan::cli::demos {
namespace {

using checkers::Verdict;
using namespace stage;

/// The program's commands without its own marks, and one mark behind them.
std::string reduced(const Argument& argument) {
  const Argument text{Argument::Kind::text, read_file(argument).bytes};
  // Read as it is first, so that an error is located in what the user wrote. A pipe can be read only once.
  const bool is_file = argument.kind == Argument::Kind::path || argument.kind == Argument::Kind::sample;
  Program original({.programs = {is_file ? argument : text}});
  if (original.lower().origin->language != "bf") refuse("demo halting takes a BrainF*ck program", "", original.name());
  std::string commands;
  for (const frontends::brainfuck::Command& command : frontends::brainfuck::parse(text.value)) {
    if (command.symbol != '!') commands += command.symbol;
  }
  return commands + '!';
}

std::string conclusion(const reports::Report& report, bool reads_input) {
  const std::vector<ir::Check>& checks = report.system->checks;
  const auto mark =
      static_cast<ir::CheckId>(std::ranges::find(checks, ir::kinds::mark, &ir::Check::kind) - checks.begin());
  const checkers::CheckResult& result = report.best(mark);
  if (result.finding) {
    return reports::formatted("So it halts{}, after {}.", reads_input ? " on the input shown" : "",
                              reports::counted(result.finding->step, "step"));
  }
  if (result.verdict != Verdict::safe) return "So the question stays open: it may halt later, or never.";
  if (report.verdict() == Verdict::safe)
    return reports::formatted("So it never halts{}.", reads_input ? ", on any input" : "");
  return "So it never gets to its end: it runs for ever, unless it falls off the left of the tape.";
}

void ask_whether_it_halts(const std::string& program) {
  const auto examination = perform({"check", program, "--timeout", "2"});
  say(conclusion(examination->report(), program.find(',') != std::string::npos));
}

}  // namespace

void halting(const Invocation& invocation) {
  const std::string own = invocation.programs.empty() ? "" : reduced(invocation.programs[0]);
  say("Take any BrainF*ck program and put a ! behind it. The ! is reached exactly if the program halts. So a checker "
      "that "
      "always knew whether a ! can be reached would solve the halting problem, and Turing showed that nothing does.");
  if (own.empty()) {
    for (const char* path : {"demo:halts.b", "demo:forever.b", "demo:patient.b"}) {
      pause();
      show(path);
      ask_whether_it_halts(reduced({Argument::Kind::sample, path}));
    }
    say("The last one does halt, after more than 255^8 steps. You can see that and the checker cannot. Teach it this "
        "trick, and another program takes its place.");
    display("  Try yours: brainscan demo halting FILE\n");
  } else {
    pause();
    ask_whether_it_halts(own);
  }
  pause();
  say("It is the endless tape that makes this undecidable. With it, BrainF*ck can do what any Turing machine does, and "
      "a "
      "run can go on for ever without being in the same state twice. No amount of waiting tells it from a slow one.");
  say("A 64-bit machine has finitely many states. A run on it halts or repeats a state, so watching it decides the "
      "question. "
      "But with 4 GiB of memory there are 2^34359738368 states, against about 2^266 atoms in the observable universe. "
      "That "
      "problem is decidable, and only astronomically large. In practice both call for the same compromises.");
}

}  // namespace brainscan::cli::demos

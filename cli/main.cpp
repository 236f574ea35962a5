#include <csignal>

#include "cli/commands/commands.hpp"
#include "cli/limits.hpp"
#include "cli/status.hpp"

int main(int count, char** words) {
  // A closed pipe and a limit on file size are then errors that can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  using namespace brainscan::cli;
  finish([&] {
    Invocation invocation = parse({words + 1, words + count});
    fit_to_process_limits(invocation.checking);
    execute(invocation);
  });
}

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands/commands.hpp"
#include "cli/limits.hpp"
#include "cli/status.hpp"

int main(int count, char** words) {
  // A closed pipe and a limit on file size are then errors that can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Children cannot be waited for if the caller left this ignored.
  std::signal(SIGCHLD, SIG_DFL);
  // A standard stream that the caller has closed must not become the next file that is opened. Using it still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  using namespace brainscan::cli;
  finish([&] {
    Invocation invocation = parse({words + 1, words + count});
    fit_to_process_limits(invocation.checking);
    execute(invocation);
  });
}

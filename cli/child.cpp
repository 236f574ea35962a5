#include "cli/child.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <limits>
#include <system_error>

#include "cli/files.hpp"
#include "cli/status.hpp"

namespace brainscan::cli {
namespace {

int required(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  return result;
}

std::string take_contents(int file) {
  lseek(file, 0, SEEK_SET);
  std::string contents = read_bytes(file, std::numeric_limits<std::size_t>::max());
  close(file);
  return contents;
}

}  // namespace

Child::Child(const std::function<void()>& work)
    : output_(required(memfd_create("output", MFD_CLOEXEC))),
      errors_(required(memfd_create("errors", MFD_CLOEXEC))),
      id_(required(fork())) {
  if (id_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(output_, STDOUT_FILENO);
  dup2(errors_, STDERR_FILENO);
  finish(work);
}

Child::Ending Child::collect(int wait_status) const {
  return {.status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 0,
          .signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0,
          .output = take_contents(output_),
          .errors = take_contents(errors_)};
}

}  // namespace brainscan::cli

#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "platform/linux.hpp"

namespace brainscan::platform {

/// A shell command with a pipe at its standard input and one at its standard output. It ends with this object, and so
/// does whatever it has started.
class Subprocess {
 public:
  /// Throws std::system_error.
  explicit Subprocess(std::string command);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess() { end(); }

  /// Sends some of `unsent` and drops that from it, and appends what the command has printed to `received`. It waits
  /// for two milliseconds at most. Gives false once the command's output has ended.
  bool exchange(std::string_view& unsent, std::string& received);

  void close_input() { input_.writer = {}; }

  /// Kills the command unless it has ended. Gives its exit status, or -1 if it has none.
  int end();

 private:
  /// The reading end stays open here too, so that writing to a command that has died raises no SIGPIPE.
  Pipe input_ = private_pipe();
  Descriptor output_;
  pid_t id_ = 0;
};

}  // namespace brainscan::platform

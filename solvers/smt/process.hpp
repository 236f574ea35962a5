#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "platform/subprocess.hpp"

namespace brainscan::solvers {

/// A shell command that is talked to in S-expressions on its standard input and output. It ends with this object.
class Process {
 public:
  /// Throws SolverError.
  explicit Process(const std::string& command);

  /// Sends `request`, and gives the next line that the command prints, or several if brackets are open. Throws
  /// SolverError if it ends first. Gives nothing once `should_stop` holds, and then the process is of no further use.
  std::string ask(std::string request, const std::function<bool()>& should_stop);

  /// Throws a SolverError that quotes a reply which is not what was asked for.
  [[noreturn]] void reject(std::string_view reply) const;

 private:
  /// Scans what has been received, and gives whether that completes a reply.
  bool has_reply();

  std::string command_;
  platform::Subprocess subprocess_;
  std::string received_;
  std::size_t scanned_ = 0;
  std::size_t depth_ = 0;
  char quote_ = 0;  ///< What closes the string or symbol being scanned.
};

}  // namespace brainscan::solvers

#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "platform/linux.hpp"

namespace brainscan::cli {

/// A copy of this process that does one job, so that nothing it does can stop the others. What it writes to standard
/// output and standard error is kept in memory. It does not outlive its parent. Start it while there is only one
/// thread.
class Child {
 public:
  struct Ending {
    int status = 0;
    int signal = 0;  ///< What killed it, or 0.
    std::string output;
    std::string errors;
  };

  /// `work` is run under `finish`. Throws std::system_error if descriptors, processes or memory have run out.
  explicit Child(const std::function<void()>& work);

  [[nodiscard]] pid_t id() const { return id_; }
  /// Takes the status that `wait` gave for it.
  [[nodiscard]] Ending collect(int wait_status) const;

 private:
  platform::Descriptor output_ = platform::anonymous_file();
  platform::Descriptor errors_ = platform::anonymous_file();
  pid_t id_;
};

}  // namespace brainscan::cli

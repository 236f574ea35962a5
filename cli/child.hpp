#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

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

  /// `work` is run under `finish`.
  explicit Child(const std::function<void()>& work);

  [[nodiscard]] pid_t id() const { return id_; }
  /// To be called once, with the status that `wait` gave for it.
  [[nodiscard]] Ending collect(int wait_status) const;

 private:
  int output_;
  int errors_;
  pid_t id_;
};

}  // namespace brainscan::cli

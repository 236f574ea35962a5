#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "checkers/result.hpp"
#include "reports/layout.hpp"

namespace brainscan::cli {

/// The process's exit status. `run` has the program's instead.
enum class Status : std::uint8_t { safe = 0, unsafe = 1, refused = 2, undecided = 3, internal_error = 4 };

[[nodiscard]] Status status_of(checkers::Verdict verdict);

/// Over several programs, the order is 4, 2, 1, 3, 0.
[[nodiscard]] Status worse(Status a, Status b);

/// A wrong call, or a program that cannot be read. The message is finished lines for standard error.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// "SUBJECT: error: CAUSE", or "internal error" for that status, as a finished line.
[[nodiscard]] std::string error_line(std::string_view subject, Status status, std::string_view cause,
                                     reports::Palette palette);

/// Throws the Refusal "SUBJECT: error: CAUSE", with `advice` on a line of its own.
[[noreturn]] void refuse(std::string_view cause, std::string_view advice = "", std::string_view subject = "brainscan");

/// Ends the process at once. Freeing a large system piece by piece can take as long as checking it did.
[[noreturn]] void leave(Status status);

/// Does `work` and leaves. What it throws becomes a message and a status, and so does what no thread can catch.
[[noreturn]] void finish(const std::function<void()>& work);

}  // namespace brainscan::cli

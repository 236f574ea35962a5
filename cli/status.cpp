#include "cli/status.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>

#include "cli/terminal.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "solvers/solver.hpp"

namespace brainscan::cli {
namespace {

[[noreturn]] void fail(Status status, std::string_view cause) {
  tell(error_line("brainscan", status, cause, palette_for(Stream::error)));
  leave(status);
}

/// For the exception that is being handled.
[[noreturn]] void report_and_leave() {
  try {
    if (std::current_exception()) throw;
    fail(Status::internal_error, "it was terminated without an exception");
  } catch (const Refusal& refusal) {
    tell(refusal.what());
    leave(Status::refused);
  } catch (const solvers::SolverError& error) {
    fail(Status::refused, error.what());
  } catch (const std::system_error& error) {
    fail(Status::refused, error.what());
  } catch (const std::bad_alloc&) {
    // Making a message would need memory.
    tell("brainscan: error: there is not enough memory for this program\n");
    leave(Status::refused);
  } catch (const std::exception& error) {
    fail(Status::internal_error, error.what());
  } catch (...) {
    fail(Status::internal_error, "an exception of an unknown kind");
  }
}

}  // namespace

Status status_of(checkers::Verdict verdict) {
  if (verdict == checkers::Verdict::safe) return Status::safe;
  return verdict == checkers::Verdict::unsafe ? Status::unsafe : Status::undecided;
}

Status worse(Status a, Status b) {
  constexpr std::array order{Status::safe, Status::undecided, Status::unsafe, Status::refused, Status::internal_error};
  return std::ranges::find(order, a) < std::ranges::find(order, b) ? b : a;
}

std::string error_line(std::string_view subject, Status status, std::string_view cause, reports::Palette palette) {
  return reports::formatted("{}: {}: {}\n", palette.strong(reports::printable(subject)),
                            palette.error(status == Status::internal_error ? "internal error" : "error"),
                            reports::printable(cause));
}

void refuse(std::string_view cause, std::string_view advice, std::string_view subject) {
  throw Refusal(error_line(subject, Status::refused, cause, palette_for(Stream::error)) +
                (advice.empty() ? "" : reports::formatted("{}\n", advice)));
}

void leave(Status status) { std::_Exit(static_cast<int>(status)); }

void finish(const std::function<void()>& work) {
  std::set_terminate(report_and_leave);
  try {
    work();
  } catch (...) {
    report_and_leave();
  }
  leave(Status::safe);
}

}  // namespace brainscan::cli

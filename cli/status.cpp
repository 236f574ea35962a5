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

std::string message(std::string_view subject, std::string_view severity, std::string_view cause) {
  const reports::Palette palette = palette_for(Stream::error);
  return reports::formatted("{}: {}: {}\n", palette.strong(reports::printable(subject)), palette.error(severity),
                            reports::printable(cause));
}

[[noreturn]] void fail(Status status, std::string_view cause) {
  tell(message("brainscan", status == Status::refused ? "error" : "internal error", cause));
  leave(status);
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

void refuse(std::string_view cause, std::string_view advice, std::string_view subject) {
  throw Refusal(message(subject, "error", cause) + (advice.empty() ? "" : reports::formatted("{}\n", advice)));
}

void leave(Status status) { std::_Exit(static_cast<int>(status)); }

void finish(const std::function<void()>& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    tell(refusal.what());
    leave(Status::refused);
  } catch (const solvers::SolverError& error) {
    fail(Status::refused, error.what());
  } catch (const std::system_error& error) {
    fail(Status::refused, error.what());
  } catch (const std::bad_alloc&) {
    fail(Status::refused, "there is not enough memory for this program");
  } catch (const std::exception& error) {
    fail(Status::internal_error, error.what());
  }
  leave(Status::safe);
}

}  // namespace brainscan::cli

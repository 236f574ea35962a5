#include "solvers/smt/process.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "solvers/solver.hpp"

namespace brainscan::solvers {
namespace {

constexpr std::size_t longest_reply = std::size_t{1} << 28U;
constexpr std::size_t longest_quotation = 300;
constexpr const char* white_space = " \t\r\n";

/// A solver that is given /dev/stdin as a file reads whole blocks, and would wait for the rest of the last one.
constexpr std::size_t padding_bytes = 8192;

}  // namespace

Process::Process(const std::string& command) try : command_(command), subprocess_(command) {
} catch (const std::system_error& error) {
  throw SolverError("cannot start the solver: " + error.code().message());
}

std::string Process::ask(std::string request, const std::function<bool()>& should_stop) {
  std::string_view unsent = request.append(padding_bytes, ' ');
  while (!has_reply()) {
    if (should_stop()) return {};
    if (!subprocess_.exchange(unsent, received_))
      throw SolverError("the solver `" + command_ + "` ended without an answer");
    if (received_.size() > longest_reply) reject(received_);
  }
  std::string reply = received_.substr(0, scanned_);
  if (unsent.size() > padding_bytes) reject(reply);
  received_.erase(0, std::exchange(scanned_, 0));
  return reply;
}

void Process::reject(std::string_view reply) const {
  std::string shown(reply.substr(0, longest_quotation));
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
  throw SolverError("the solver `" + command_ + "` answered: " + shown);
}

bool Process::has_reply() {
  if (scanned_ == 0) received_.erase(0, received_.find_first_not_of(white_space));
  for (; scanned_ < received_.size(); ++scanned_) {
    const char next = received_[scanned_];
    if (quote_ != 0) {
      if (next == quote_) quote_ = 0;
    } else if (depth_ == 0 && (next == '\n' || next == '\r')) {
      return true;
    } else if (depth_ > 0 && (next == '"' || next == '|')) {
      quote_ = next;
    } else if (next == '(') {
      ++depth_;
    } else if (next == ')' && depth_ > 0) {
      --depth_;
    }
  }
  return false;
}

}  // namespace brainscan::solvers

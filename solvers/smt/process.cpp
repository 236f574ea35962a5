#include "solvers/smt/process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "solvers/solver.hpp"

namespace brainscan::solvers {
namespace {

constexpr int milliseconds_between_polls = 2;
constexpr std::size_t longest_reply = std::size_t{1} << 28U;
constexpr std::size_t longest_quotation = 300;
constexpr const char* white_space = " \t\r\n";

[[noreturn]] void fail_to_start(int error) {
  throw SolverError("cannot start the solver: " + std::generic_category().message(error));
}

}  // namespace

Process::Process(const std::string& command) : command_(command) {
  // Unlike a pipe, a socket can be written to without a SIGPIPE when the other side has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // In a group of its own, whatever the shell starts can be ended with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char*, 4> arguments{shell.data(), option.data(), command_.data(), nullptr};
  const int error = posix_spawn(&id_, shell.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(socket_);
    fail_to_start(error);
  }
}

Process::~Process() {
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  close(socket_);
}

std::string Process::ask(std::string_view request, const std::function<bool()>& should_stop) {
  while (!has_reply()) {
    if (should_stop()) return {};
    // Reading goes on while writing, or a solver that complains at length would block both sides.
    pollfd watched{socket_, static_cast<short>(request.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&watched, 1, milliseconds_between_polls) <= 0) continue;
    if (watched.revents != POLLOUT) {
      receive();
    } else if (const ssize_t sent = send(socket_, request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
               sent > 0) {
      request.remove_prefix(static_cast<std::size_t>(sent));
    }
  }
  std::string reply = received_.substr(0, scanned_);
  if (!request.empty()) reject(reply);
  received_.erase(0, std::exchange(scanned_, 0));
  return reply;
}

void Process::reject(std::string_view reply) const {
  std::string shown(reply.substr(0, longest_quotation));
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
  throw SolverError("the solver `" + command_ + "` answered: " + shown);
}

void Process::receive() {
  std::array<char, 16384> buffer{};
  const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
  if (count < 0 && errno == EINTR) return;
  if (count <= 0) throw SolverError("the solver `" + command_ + "` ended without an answer");
  received_.append(buffer.data(), static_cast<std::size_t>(count));
  if (received_.size() > longest_reply) reject(received_);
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

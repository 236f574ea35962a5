#include "platform/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace brainscan::platform {

Subprocess::Subprocess(std::string command) {
  Pipe output = private_pipe();
  fcntl(input_.writer.number(), F_SETFL, O_NONBLOCK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input_.reader.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer.number(), STDOUT_FILENO);
  // In a group of its own, whatever the shell starts can be ended with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char*, 4> arguments{shell.data(), option.data(), command.data(), nullptr};
  const int error = posix_spawn(&id_, shell.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  output_ = std::move(output.reader);
}

bool Subprocess::exchange(std::string_view& unsent, std::string& received) {
  constexpr int milliseconds = 2;
  // Reading goes on while writing, or a command that complains at length would block both sides.
  std::array<pollfd, 2> watched{{{output_.number(), POLLIN, 0}, {input_.writer.number(), POLLOUT, 0}}};
  if (poll(watched.data(), unsent.empty() ? 1 : 2, milliseconds) <= 0) return true;
  if (watched[0].revents == 0) {
    const ssize_t sent = write(input_.writer.number(), unsent.data(), unsent.size());
    if (sent > 0) unsent.remove_prefix(static_cast<std::size_t>(sent));
    return true;
  }
  std::array<char, 16384> piece{};
  const ssize_t size = read(output_.number(), piece.data(), piece.size());
  if (size > 0) received.append(piece.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && errno == EINTR);
}

int Subprocess::end() {
  if (id_ == 0) return -1;
  kill(-id_, SIGKILL);
  int status = 0;
  return waitpid(std::exchange(id_, 0), &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace brainscan::platform

#include "cli/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "cli/status.hpp"
#include "cli/terminal.hpp"
#include "reports/format.hpp"

namespace brainscan::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(std::string_view what, int error = errno) {
  refuse(reports::formatted("cannot write {}: {}", what, std::strerror(error)));
}

/// Renaming onto a device, a pipe or an open descriptor's name would not reach what the user meant.
bool is_written_in_place(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored)) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
}

bool is_program(const std::string& path, const Argument& program) {
  std::error_code ignored;
  if (program.kind == Argument::Kind::text || !fs::is_regular_file(path, ignored)) return false;
  return fs::equivalent(path, program.kind == Argument::Kind::standard_input ? "/dev/stdin" : program.value, ignored);
}

}  // namespace

Output::Output(const Invocation& invocation) : path_(invocation.output == "-" ? "" : invocation.output) {
  if (path_.empty()) return;
  for (const Argument& program : invocation.programs) {
    if (is_program(path_, program)) refuse(reports::formatted("-o {} would overwrite the program", path_));
  }
  std::error_code ignored;
  if (fs::is_directory(path_, ignored)) cannot_write(path_, EISDIR);
  if (fs::exists(path_, ignored) && access(path_.c_str(), W_OK) != 0) cannot_write(path_);
  if (!is_written_in_place(path_) && access((fs::absolute(path_).parent_path() / "").c_str(), W_OK) != 0)
    cannot_write(path_);
}

reports::Palette Output::palette() const { return path_.empty() ? palette_for(Stream::output) : reports::Palette{}; }

void Output::write(std::string text) {
  if (path_.empty()) return print(text);
  pending_.push_back(std::move(text));
}

void Output::commit() {
  if (path_.empty()) return;
  if (!is_written_in_place(path_)) return replace_file();
  const int file = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0 || !write_pending(file) || close(file) != 0) cannot_write(path_);
}

void Output::replace_file() const {
  // A link stays a link, and a file keeps its permissions.
  const fs::path target = fs::weakly_canonical(fs::absolute(path_));
  struct stat old {};
  const mode_t mask = umask(0);
  umask(mask);
  const mode_t mode = stat(target.c_str(), &old) == 0 ? old.st_mode : DEFFILEMODE & ~mask;

  std::string draft = target.parent_path() / ".brainscan-XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) cannot_write(path_);
  if (write_pending(file) && fchmod(file, mode) == 0 && close(file) == 0 && rename(draft.c_str(), target.c_str()) == 0)
    return;
  const int error = errno;
  unlink(draft.c_str());
  cannot_write(path_, error);
}

bool Output::write_pending(int file) const {
  return std::ranges::all_of(pending_, [&](const std::string& piece) { return write_all(file, piece); });
}

void print(std::string_view text) {
  show_progress("");
  if (!write_all(STDOUT_FILENO, text)) cannot_write("to standard output");
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace brainscan::cli

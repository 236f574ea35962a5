#include "cli/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "cli/samples.hpp"
#include "cli/status.hpp"
#include "frontends/registry.hpp"
#include "reports/format.hpp"

namespace brainscan::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{256} << 20U;
constexpr std::size_t telling_bytes = 64;

/// 0 for a pipe or a device.
std::size_t known_size(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string read_path(const std::string& path, std::size_t limit) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  std::string bytes = read_bytes(file, limit);
  close(file);
  return bytes;
}

bool is_program(const fs::path& path, std::string_view language) {
  ir::SourceFile start{path};
  try {
    start.bytes = read_path(path, telling_bytes);
  } catch (const std::system_error&) {
    // Its name may still tell. Checking it then says why it cannot be read.
  }
  const frontends::FrontEnd* front_end = frontends::front_end_for(start);
  return front_end != nullptr && (language.empty() || front_end->name == language);
}

std::vector<std::string> programs_in(const std::string& folder, std::string_view language) {
  std::vector<std::string> paths;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    std::error_code ignored;
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && is_program(entry->path(), language)) {
      paths.push_back(entry->path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

std::string name_of(const Argument& argument) {
  if (argument.kind == Argument::Kind::text) return "<text>";
  return argument.kind == Argument::Kind::standard_input ? "<stdin>" : argument.value;
}

ir::SourceFile read_file(const Argument& argument) {
  ir::SourceFile file{name_of(argument)};
  const auto require_fit = [&](std::uintmax_t size) {
    if (size > largest_file) refuse(reports::formatted("it is larger than {} MiB", largest_file >> 20U), "", file.name);
  };
  if (std::error_code error; argument.kind == Argument::Kind::path) {
    const std::uintmax_t size = fs::file_size(argument.value, error);
    if (!error) require_fit(size);
  }
  try {
    switch (argument.kind) {
      case Argument::Kind::text: file.bytes = argument.value; break;
      case Argument::Kind::sample: file.bytes = sample(argument.value); break;
      case Argument::Kind::standard_input: file.bytes = read_bytes(STDIN_FILENO, largest_file + 1); break;
      case Argument::Kind::path: file.bytes = read_path(argument.value, largest_file + 1); break;
    }
  } catch (const std::system_error& error) {
    const bool is_missing =
        error.code() == std::errc::no_such_file_or_directory || error.code() == std::errc::filename_too_long;
    refuse(reports::formatted("cannot read it: {}", error.code().message()),
           is_missing ? "If it is meant as a program, put -e before it." : "", file.name);
  }
  require_fit(file.bytes.size());
  return file;
}

std::string read_bytes(int descriptor, std::size_t limit) {
  std::string bytes;
  bytes.reserve(std::min(limit, known_size(descriptor)));
  std::array<char, 1U << 16U> piece;  // Left as it is: untouched pages cost nothing.
  while (bytes.size() < limit) {
    const ssize_t size = read(descriptor, piece.data(), std::min(piece.size(), limit - bytes.size()));
    if (size == 0) break;
    if (size > 0) bytes.append(piece.data(), static_cast<std::size_t>(size));
    if (size < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
  return bytes;
}

bool is_folder(const Argument& argument) {
  std::error_code ignored;
  return argument.kind == Argument::Kind::path && fs::is_directory(argument.value, ignored);
}

std::vector<Argument> with_folders_opened(const std::vector<Argument>& arguments, std::string_view language) {
  std::vector<Argument> opened;
  for (const Argument& argument : arguments) {
    if (!is_folder(argument)) {
      opened.push_back(argument);
      continue;
    }
    std::vector<std::string> paths = programs_in(argument.value, language);
    if (paths.empty())
      refuse("this folder holds no programs", "They are told by their extensions, and binaries by their first bytes.",
             argument.value);
    for (std::string& path : paths) opened.push_back({Argument::Kind::path, std::move(path)});
  }
  return opened;
}

}  // namespace brainscan::cli

#include "cli/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "cli/samples.hpp"
#include "cli/status.hpp"
#include "platform/descriptor.hpp"
#include "reports/format.hpp"

namespace brainscan::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{256} << 20U;
constexpr std::size_t telling_bytes = 8192;

std::string read_path(const std::string& path, std::size_t limit) {
  return platform::read_bytes(platform::Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).number(), limit);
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
      case Argument::Kind::standard_input: file.bytes = platform::read_bytes(STDIN_FILENO, largest_file + 1); break;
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

ir::SourceFile start_of_file(const std::string& path) { return {path, read_path(path, telling_bytes)}; }

}  // namespace brainscan::cli

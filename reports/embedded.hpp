#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace brainscan::reports {

/// An entry of a list that cmake/Embed.cmake has written.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

[[nodiscard]] inline std::string_view contents(std::span<const EmbeddedFile> files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.text;
  }
  throw std::logic_error(std::string(path) + " was not embedded");
}

}  // namespace brainscan::reports

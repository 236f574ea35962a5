#include "frontends/c/library/embedded.hpp"

#include <algorithm>
#include <array>

namespace brainscan::frontends::c {
namespace {

struct File {
  std::string_view path;
  std::string_view text;
};

constexpr auto files = std::to_array<File>({
#include "c_library.inc"
});

}  // namespace

std::optional<std::string_view> embedded_file(std::string_view path) {
  const auto* const found = std::ranges::find(files, path, &File::path);
  return found == files.end() ? std::nullopt : std::optional{found->text};
}

}  // namespace brainscan::frontends::c

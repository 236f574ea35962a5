#pragma once

#include <optional>
#include <string_view>

namespace brainscan::frontends::c {

/// The text of a C file in or below this folder, such as "include/stdio.h", from the copy within the executable.
[[nodiscard]] std::optional<std::string_view> embedded_file(std::string_view path);

}  // namespace brainscan::frontends::c

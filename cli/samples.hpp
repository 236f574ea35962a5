#pragma once

#include <string_view>

namespace brainscan::cli {

/// A file such as "samples/lecture/bound.s", from the copy within the executable.
[[nodiscard]] std::string_view sample(std::string_view path);

}  // namespace brainscan::cli

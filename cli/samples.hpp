#pragma once

#include <string_view>

namespace brainscan::cli {

/// What the demos' programs are named with, so that their commands work in any folder.
inline constexpr std::string_view sample_prefix = "demo:";

/// For "demo:bound.s", the copy of samples/lecture/bound.s within the executable. Throws Refusal if there is none.
[[nodiscard]] std::string_view sample(std::string_view name);

}  // namespace brainscan::cli

#pragma once

#include <string_view>

#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

/// Assembles and links one file, with its code and data where selfie puts them. Throws SourceError.
[[nodiscard]] Image assemble(std::string_view text);

}  // namespace brainscan::frontends::riscu

#pragma once

#include <string_view>

#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

[[nodiscard]] inline bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

/// Takes a statically linked RISC-V executable. Throws SourceError for any other file.
[[nodiscard]] Image load_elf(std::string bytes);

}  // namespace brainscan::frontends::riscu

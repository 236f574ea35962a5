#pragma once

#include <span>

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {

/// C* if the files use `uint64_t` with neither an `#include` nor a definition of it, which no C compiler accepts.
[[nodiscard]] Language language_of(std::span<const ir::SourceFile> files);

}  // namespace brainscan::frontends::c

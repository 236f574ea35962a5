#pragma once

#include <string>

#include "cli/invocation.hpp"

namespace brainscan::cli {

/// What reports call it.
[[nodiscard]] std::string name_of(const Argument& argument);

/// Throws Refusal.
[[nodiscard]] ir::SourceFile read_file(const Argument& argument);

/// Enough of a regular file to tell its language. Throws std::system_error.
[[nodiscard]] ir::SourceFile start_of_file(const std::string& path);

}  // namespace brainscan::cli

#pragma once

#include <string>
#include <vector>

#include "cli/invocation.hpp"

namespace brainscan::cli {

/// What reports call it.
[[nodiscard]] std::string name_of(const Argument& argument);

/// Throws Refusal.
[[nodiscard]] ir::SourceFile read_file(const Argument& argument);

/// Up to `limit` bytes from where a descriptor stands. Throws std::system_error.
[[nodiscard]] std::string read_bytes(int descriptor, std::size_t limit);

[[nodiscard]] bool is_folder(const Argument& argument);

/// Replaces each folder by the programs in and below it, in the order of their names. With a `language`, those in
/// other languages are left out. Throws Refusal for a folder that has none.
[[nodiscard]] std::vector<Argument> with_folders_opened(const std::vector<Argument>& arguments,
                                                        std::string_view language);

}  // namespace brainscan::cli

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace brainscan::frontends::brainfuck {

struct Command {
  char symbol = 0;
  std::uint32_t offset = 0;
  std::uint32_t partner = 0;  ///< For a bracket, the index of the matching one.
};

/// The size of a first line such as `#!/usr/bin/bf`, which makes a file a script and is no part of the program, or 0.
[[nodiscard]] std::size_t interpreter_line_size(std::string_view text);

/// The commands without the comments. Throws SourceError for an unmatched bracket or too many commands.
[[nodiscard]] std::vector<Command> parse(std::string_view text);

}  // namespace brainscan::frontends::brainfuck

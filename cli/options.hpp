#pragma once

#include <array>
#include <span>
#include <string>

#include "cli/invocation.hpp"

namespace brainscan::cli {

inline constexpr std::array<std::string_view, 3> option_groups{"The program", "The work", "The result"};

/// One option: how it is spelled, what the help says, and what it does to an invocation.
struct Option {
  std::string_view names;  ///< Such as "-k,--bound".
  std::string_view value;  ///< What the help calls its value. Empty if it takes none.
  std::string_view group;
  unsigned commands = 0;  ///< One bit for each command that has it.
  std::string_view help;
  /// Throws std::invalid_argument, saying what was expected.
  void (*apply)(Invocation& invocation, const std::string& value) = nullptr;

  [[nodiscard]] bool belongs_to(Command command) const {
    return ((commands >> static_cast<unsigned>(command)) & 1U) != 0;
  }
  [[nodiscard]] bool is_named(std::string_view word) const;
};

[[nodiscard]] std::span<const Option> all_options();

}  // namespace brainscan::cli

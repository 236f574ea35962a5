#pragma once

#include <string>
#include <vector>

#include "cli/invocation.hpp"

namespace brainscan::cli {

/// Whether a word holds only BrainF*ck's nine commands and white space, and so is a program by itself.
[[nodiscard]] inline bool is_bare_text(std::string_view word) {
  return word.find_first_not_of("+-<>[],.! \t\r\n\v\f") == std::string_view::npos;
}

struct Operands {
  std::vector<std::string> leading;
  std::vector<std::string> trailing;  ///< Those after `--`.
  bool wants_help = false;
};

/// Applies the options of `invocation.command` that are among `words`, and gives the other words. Throws Refusal.
[[nodiscard]] Operands apply_options(Invocation& invocation, std::string_view command_name,
                                     const std::vector<std::string>& words);

}  // namespace brainscan::cli

#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ir/system.hpp"

namespace brainscan::frontends {

/// A program and what the user said about how to read it.
struct Source {
  std::vector<ir::SourceFile> files;  ///< At least one. Only C* joins several.
  bool check_range = false;           ///< Cells may not wrap.
  bool strict = false;                ///< Accept only what selfie accepts.
  bool skip_marks = false;
  bool skip_nonzero_exit = false;
  std::optional<std::size_t> input_length;
  std::vector<std::string> arguments;  ///< For `main`, after the program's name.
  /// No edge costs more than one step, so that a trace shows each. The checks are the same either way.
  bool single_steps = false;
};

/// A program that cannot be read. The message is the cause alone; the position may be empty.
class SourceError : public std::runtime_error {
 public:
  SourceError(ir::Position where, const std::string& cause) : std::runtime_error(cause), position(where) {}

  ir::Position position;
};

/// One input language. Front ends keep no state, so any thread may call them.
struct FrontEnd {
  std::string_view name;  ///< As given to --lang.

  /// Judges by the file's name and first bytes. A program with errors is still recognised.
  bool (*recognises)(const ir::SourceFile& file);

  /// Fills in `origin` beyond its language and files. Throws SourceError for anything malformed or past a limit.
  ir::System (*translate)(const Source& source, ir::Origin& origin);

  /// The system with its origin attached.
  [[nodiscard]] ir::System lower(const Source& source) const;
};

/// Whether the file's name ends in one of `extensions`, such as ".bf", in any letter case.
[[nodiscard]] bool has_extension(const ir::SourceFile& file, std::initializer_list<std::string_view> extensions);

}  // namespace brainscan::frontends

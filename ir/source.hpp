#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace brainscan::ir {

/// A place in the program as the user wrote it.
struct Position {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t offset = none;  ///< In bytes from the start of the file, where there is source text.
  std::uint32_t pc = none;      ///< The instruction's address, in machine code.
  std::uint32_t file = 0;       ///< Which of the program's files.

  explicit operator bool() const { return offset != none || pc != none; }
  friend bool operator==(const Position&, const Position&) = default;
};

struct SourceFile {
  std::string name;
  std::string bytes;
};

/// A located message about a program. The position may be empty.
struct Diagnostic {
  Position position;
  std::string message;
};

/// Turns offsets into lines and columns. The text must outlive it.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  /// From 1.
  [[nodiscard]] std::uint32_t line(std::uint32_t offset) const;
  /// From 1, in UTF-8 characters. A byte-order mark does not count.
  [[nodiscard]] std::uint32_t column(std::uint32_t offset) const;
  /// Without its line ending or a byte-order mark.
  [[nodiscard]] std::string_view text_of(std::uint32_t line) const;
  [[nodiscard]] std::uint32_t lines() const { return static_cast<std::uint32_t>(line_starts_.size()); }

 private:
  std::string_view text_;
  std::vector<std::uint32_t> line_starts_;
  /// The characters before each multiple of a fixed stride, so that columns are quick on a line of megabytes.
  std::vector<std::uint32_t> characters_before_;

  [[nodiscard]] std::uint32_t characters_before(std::uint32_t offset) const;
};

/// The length of the byte-order mark that `text` starts with, or 0.
[[nodiscard]] constexpr std::size_t byte_order_mark_size(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

}  // namespace brainscan::ir

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/system.hpp"
#include "reports/layout.hpp"

namespace brainscan::reports {

struct LineColumn {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

enum class Severity : std::uint8_t { warning, error };

/// Puts a program's positions into words. Every text that it gives is printable. The origin must outlive it.
class Places {
 public:
  explicit Places(const ir::Origin& origin);

  [[nodiscard]] const ir::Origin& origin() const { return *origin_; }
  /// Whether each command is one character, so that users count offsets and lines mean little.
  [[nodiscard]] bool counts_offsets() const { return origin_->language == "bf"; }
  /// Of a file that is text.
  [[nodiscard]] const ir::LineIndex& lines(std::uint32_t file) const { return lines_[file]; }

  /// Where there is source text.
  [[nodiscard]] std::optional<LineColumn> line_column(ir::Position position) const;
  /// "div.c:14:15", "div.elf:0x10060", or the file alone.
  [[nodiscard]] std::string full(ir::Position position) const;
  /// The same without the file, if the program has only one.
  [[nodiscard]] std::string brief(ir::Position position) const;
  /// The command, the line or the instruction, in a few dozen characters at most.
  [[nodiscard]] std::string code(ir::Position position) const;
  /// The source line with a mark under the place, or the instruction. Empty for an empty position.
  [[nodiscard]] std::string excerpt(ir::Position position, Palette palette) const;
  /// "FILE:LINE:COLUMN: error: cause" and the excerpt.
  [[nodiscard]] std::string message(Severity severity, const ir::Diagnostic& diagnostic, Palette palette) const;

 private:
  [[nodiscard]] std::string within_file(ir::Position position) const;

  const ir::Origin* origin_;
  std::vector<ir::LineIndex> lines_;
};

/// The order in which a reader meets positions.
[[nodiscard]] bool comes_before(ir::Position a, ir::Position b);

}  // namespace brainscan::reports

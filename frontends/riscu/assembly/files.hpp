#pragma once

#include <deque>

#include "frontends/riscu/assembly/syntax.hpp"

namespace brainscan::frontends::riscu {

/// The most assembly text that a program may have, and the most that its macros may make.
inline constexpr std::size_t most_text_bytes = std::size_t{16} << 20U;

/// The files of a program in assembly. Each is read and parsed once, however often it is assembled.
class Files {
 public:
  /// Both must outlive it. Included files are appended to `origin.files`, which must start with the source's.
  Files(const Source& source, ir::Origin& origin);

  /// How many the user gave. They come first.
  [[nodiscard]] std::uint32_t given() const { return source_->files.size(); }
  [[nodiscard]] std::span<const Statement> statements(std::uint32_t file);

  /// These look for `path` beside the file that names it at `where`, then in the current folder. They throw
  /// SourceError.
  [[nodiscard]] std::uint32_t include(const std::string& path, ir::Position where);
  [[nodiscard]] std::string read_binary(const std::string& path, ir::Position where) const;

 private:
  struct File {
    std::string text;
    std::optional<std::vector<Statement>> statements;
  };

  [[nodiscard]] std::array<std::string, 2> places_for(const std::string& path, ir::Position where) const;
  [[nodiscard]] ir::SourceFile read(const std::string& path, ir::Position where) const;
  void add(const std::string& text, ir::Position where);

  const Source* source_;
  ir::Origin* origin_;
  std::deque<File> files_;  ///< Tokens point into these, so they must never move.
  std::size_t bytes_ = 0;
};

}  // namespace brainscan::frontends::riscu

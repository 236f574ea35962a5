#pragma once

#include <optional>

#include "frontends/riscu/image.hpp"

// Sections, and the linker's part of putting them into memory.
namespace brainscan::frontends::riscu {

/// What one file puts under one name.
struct Section {
  /// In the order in which they lie in memory. What is `discarded`, such as debugging data, is not assembled.
  enum class Group : std::uint8_t { code, constants, data, zeros, discarded };

  std::string name;
  Group group = Group::code;
  std::int64_t subsection = 0;  ///< Those of one section follow each other without padding.
  std::optional<ir::Word> fixed_start;

  std::size_t file = 0;
  ir::Word start = 0, size = 0, alignment = 1;
  std::string bytes;  ///< Zeros follow them up to `size`.
  /// For code: where each statement lies in the text and, counted from `start`, in memory.
  std::vector<ir::Position> statements;
};

/// The section of the code that calls `main`. It comes first.
inline constexpr std::string_view startup_section = "<startup>";

/// What the GNU assembler takes a section for, by its flags if it has any, and otherwise by its name.
[[nodiscard]] Section::Group group_of(std::string_view name, std::string_view flags);

/// Sets the `start` of each section. They must be in the order in which the files and their statements name them, and
/// they get the order that GNU ld's default script gives them.
void place(std::span<Section> sections, const Platform& platform);

/// The addresses that the placed sections of a group take up. They are equal if it has none.
[[nodiscard]] std::pair<ir::Word, ir::Word> extent_of(std::span<const Section> sections, Section::Group group);

/// Gives `image` the segments and statements of placed sections. Throws SourceError.
void load(std::span<Section> sections, Image& image);

}  // namespace brainscan::frontends::riscu

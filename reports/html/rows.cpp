#include "reports/html/rows.hpp"

#include <algorithm>
#include <map>

#include "reports/escape.hpp"
#include "reports/finding.hpp"
#include "reports/format.hpp"

namespace brainscan::reports {
namespace {

/// A generated program may be one line of megabytes, which no browser lays out quickly.
constexpr std::size_t longest_row = 160;

std::string shown(std::string_view text) {
  if (text.find('\t') == std::string_view::npos) return printable(text);
  std::string spaced;
  for (const char byte : text) spaced.append(byte == '\t' ? 4 - spaced.size() % 4 : 1, byte);
  return printable(spaced);
}

}  // namespace

Rows::Rows(const ir::System& system, const Places& places) : places_(&places) {
  if (places.origin().is_binary) {
    add_instructions(system);
  } else {
    for (std::uint32_t file = 0; file < places.origin().files.size(); ++file) add_text(file);
  }
}

void Rows::add_text(std::uint32_t file) {
  const std::vector<ir::SourceFile>& files = places_->origin().files;
  const ir::LineIndex& lines = places_->lines(file);
  if (files.size() > 1) rows_.push_back({"", printable(files[file].name), true, {.offset = 0, .file = file}});
  for (std::uint32_t line = 1; line <= lines.lines(); ++line) {
    std::string_view rest = lines.text_of(line);
    std::string label = std::to_string(line);
    if (rest.empty() && line > 1 && line == lines.lines()) return;
    do {
      std::size_t size = std::min(rest.size(), longest_row);
      while (size < std::min(rest.size(), longest_row + 3) && continues_character(rest[size])) ++size;
      const auto offset = static_cast<std::uint32_t>(rest.data() - files[file].bytes.data());
      rows_.push_back({std::move(label), shown(rest.substr(0, size)), false, {.offset = offset, .file = file}});
      label = "";
      rest.remove_prefix(size);
    } while (!rest.empty());
  }
}

void Rows::add_instructions(const ir::System& system) {
  std::map<std::uint32_t, ir::LocationId> instructions;
  for (ir::LocationId location = 0; location < system.locations.size(); ++location) {
    const std::uint32_t pc = system.locations[location].position.pc;
    if (pc != ir::Position::none) instructions.emplace(pc, location);
  }
  std::string procedure;
  for (const auto& [pc, location] : instructions) {
    if (std::string name = procedure_at(system, location); name != procedure && !name.empty()) {
      procedure = std::move(name);
      rows_.push_back({"", procedure, true, {.pc = pc}});
    }
    rows_.push_back({formatted("{:#x}", pc), places_->code({.pc = pc}), false, {.pc = pc}});
  }
}

std::optional<Rows::Spot> Rows::find(ir::Position position) const {
  const bool is_binary = places_->origin().is_binary;
  if ((is_binary ? position.pc : position.offset) == ir::Position::none) return std::nullopt;
  const auto after = std::ranges::upper_bound(rows_, position, comes_before, &Row::start);
  if (after == rows_.begin()) return std::nullopt;
  const ir::Position start = std::prev(after)->start;
  const auto row = static_cast<std::size_t>(after - rows_.begin() - 1);
  if (is_binary) return start.pc == position.pc ? std::optional{Spot{row}} : std::nullopt;
  const std::string_view text = places_->origin().files[position.file].bytes;
  return Spot{row, display_width(shown(text.substr(start.offset, position.offset - start.offset)))};
}

}  // namespace brainscan::reports

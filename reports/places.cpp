#include "reports/places.hpp"

#include <algorithm>
#include <tuple>

#include "reports/escape.hpp"
#include "reports/format.hpp"

namespace brainscan::reports {
namespace {

constexpr std::size_t context_bytes = 70;
constexpr std::size_t code_bytes = 60;

std::string shortened_at_front(std::string_view text) {
  if (text.size() <= context_bytes) return printable(text);
  text.remove_prefix(text.size() - context_bytes);
  while (!text.empty() && continues_character(text[0])) text.remove_prefix(1);
  return "..." + printable(text);
}

}  // namespace

Places::Places(const ir::Origin& origin) : origin_(&origin) {
  if (origin.is_binary) return;
  for (const ir::SourceFile& file : origin.files) lines_.emplace_back(file.bytes);
}

std::optional<LineColumn> Places::line_column(ir::Position position) const {
  if (position.offset == ir::Position::none || position.file >= lines_.size()) return std::nullopt;
  return LineColumn{lines_[position.file].line(position.offset), lines_[position.file].column(position.offset)};
}

std::string Places::within_file(ir::Position position) const {
  if (const auto place = line_column(position)) return formatted("{}:{}", place->line, place->column);
  return position.pc == ir::Position::none ? "" : formatted("{:#x}", position.pc);
}

std::string Places::full(ir::Position position) const {
  std::string text = printable(origin_->files[position.file].name);
  if (const std::string place = within_file(position); !place.empty()) add_to_list(text, place, ":");
  return text;
}

std::string Places::brief(ir::Position position) const {
  return origin_->files.size() > 1 ? full(position) : within_file(position);
}

std::string Places::code(ir::Position position) const {
  if (position.pc != ir::Position::none && origin_->disassemble) return printable(origin_->disassemble(position.pc));
  const auto place = line_column(position);
  if (!place) return "";
  if (counts_offsets()) return printable(origin_->files[position.file].bytes.substr(position.offset, 1));
  std::string_view line = lines_[position.file].text_of(place->line);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return shortened(line, code_bytes);
}

std::string Places::excerpt(ir::Position position, Palette palette) const {
  const auto place = line_column(position);
  if (!place) {
    const std::string instruction = code(position);
    return instruction.empty() ? "" : formatted("  {:#x} | {}\n", position.pc, instruction);
  }
  const std::string_view line = lines_[position.file].text_of(place->line);
  const std::ptrdiff_t distance = origin_->files[position.file].bytes.data() + position.offset - line.data();
  const std::size_t split = std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(distance, 0)), line.size());
  const std::string before = shortened_at_front(line.substr(0, split));
  const std::string number = formatted("{:6}", place->line);
  return formatted("{} | {}{}\n{:{}} | {:{}}{}\n", number, before, shortened(line.substr(split), context_bytes), "",
                   number.size(), "", display_width(before), palette.error("^"));
}

std::string Places::message(Severity severity, const ir::Diagnostic& diagnostic, Palette palette) const {
  return formatted("{}: {}: {}\n{}", palette.strong(full(diagnostic.position)),
                   severity == Severity::error ? palette.error("error") : palette.warning("warning"),
                   printable(diagnostic.message), excerpt(diagnostic.position, palette));
}

bool comes_before(ir::Position a, ir::Position b) {
  return std::tie(a.file, a.offset, a.pc) < std::tie(b.file, b.offset, b.pc);
}

}  // namespace brainscan::reports

#include "ir/source.hpp"

#include <algorithm>

namespace brainscan::ir {
namespace {

constexpr std::size_t stride = 128;

std::uint32_t count_characters(std::string_view text) {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

}  // namespace

LineIndex::LineIndex(std::string_view text)
    : text_(text), line_starts_{static_cast<std::uint32_t>(byte_order_mark_size(text))}, characters_before_{0} {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
  }
  for (std::size_t start = 0; start < text.size(); start += stride) {
    characters_before_.push_back(characters_before_.back() + count_characters(text.substr(start, stride)));
  }
}

std::uint32_t LineIndex::line(std::uint32_t offset) const {
  return std::max(1U,
                  static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()));
}

std::uint32_t LineIndex::column(std::uint32_t offset) const {
  const std::uint32_t start = line_starts_[line(offset) - 1];
  return offset < start ? 1 : characters_before(offset) - characters_before(start) + 1;
}

std::string_view LineIndex::text_of(std::uint32_t line) const {
  std::string_view rest = text_.substr(line_starts_[line - 1]);
  if (line < lines()) rest = rest.substr(0, line_starts_[line] - line_starts_[line - 1] - 1);
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  return rest;
}

std::uint32_t LineIndex::characters_before(std::uint32_t offset) const {
  const std::size_t end = std::min<std::size_t>(offset, text_.size());
  return characters_before_[end / stride] + count_characters(text_.substr(end - end % stride, end % stride));
}

}  // namespace brainscan::ir

#include "frontends/riscu/assembly/pass.hpp"

#include <fmt/format.h>

#include "frontends/riscu/assembly/expression.hpp"

namespace brainscan::frontends::riscu {
namespace {

/// Keeps every address below 2 GiB, which is as far as `lui` reaches in 64 bits.
constexpr ir::Word most_section_bytes = ir::Word{512} << 20U;

std::string numbered_key(Token number, std::size_t instance) { return fmt::format("{}:{}", number, instance); }

}  // namespace

Pass::Pass(std::string_view text, const Layout& assumed, ir::Width width)
    : text_(text), assumed_(&assumed), statement_(text) {
  using enum Segment::Use;
  constexpr std::array uses{code, constants, data, data};
  for (std::size_t index = 0; index < segments_.size(); ++index) {
    segments_[index] = {uses[index], assumed.section_starts[index], assumed.section_starts[index]};
  }
  image_.width = width;
}

void Pass::begin(const Statement& statement) {
  statement_ = statement.name;
  if (section != Section::text) return;
  image_.statements.push_back({.offset = static_cast<std::uint32_t>(statement_.data() - text_.data()),
                               .pc = static_cast<std::uint32_t>(here())});
}

Segment& Pass::segment_with_room_for(ir::Word count) {
  Segment& segment = segments_.at(static_cast<std::size_t>(section));
  const ir::Word size = segment.end - segment.begin;
  if (section == Section::text && count > most_code_bytes - size) fail(statement_, too_large_message());
  if (count > most_section_bytes - size) {
    fail(statement_, fmt::format("the section exceeds the limit of {} MiB", most_section_bytes >> 20U));
  }
  return segment;
}

void Pass::emit(std::string_view bytes) {
  Segment& segment = segment_with_room_for(bytes.size());
  if (bytes.find_first_not_of('\0') != std::string_view::npos) {
    if (segment.end - segment.begin + bytes.size() > most_data_bytes) fail(statement_, too_large_message());
    segment.bytes.resize(segment.end - segment.begin);
    segment.bytes += bytes;
  }
  segment.end += bytes.size();
}

void Pass::emit(ir::Word word, unsigned count) {
  std::string bytes;
  append_word(bytes, word, count);
  emit(bytes);
}

void Pass::emit_instruction(std::uint32_t bits, unsigned count) {
  if (section != Section::text) fail(statement_, "an instruction outside the code; put .text before it");
  if (count == 2) image_.has_compressed_code = true;
  if (here() % (image_.has_compressed_code ? 2 : 4) != 0) {
    complain(statement_, "this instruction is not aligned; put .balign 4 before it");
  }
  emit(bits, count);
}

void Pass::emit_zeros(ir::Word count) { segment_with_room_for(count).end += count; }

void Pass::define_label(Token name) {
  used_layout_ = true;
  const std::size_t instance = ++times_defined_[name];
  if (is_decimal(name)) {
    symbols_[numbered_key(name, instance)] = here();
    return;
  }
  if (!is_symbol(name)) fail(name, fmt::format("'{}' is neither a name nor a number", name));
  if (!symbols_.emplace(name, here()).second) fail(name, fmt::format("'{}' is already defined", name));
  if (section == Section::text && !name.starts_with(".L")) {
    image_.symbols.push_back({static_cast<std::uint32_t>(here()), std::string(name)});
  }
}

void Pass::define_constant(Token name, ir::Word value) {
  if (!is_symbol(name) || name == "." || is_decimal(name.substr(0, 1))) fail(name, "expected a name");
  if (times_defined_.contains(name)) fail(name, fmt::format("'{}' is already defined", name));
  symbols_[std::string(name)] = value;
}

std::string Pass::key_of(Token name) const {
  const Token number = name.substr(0, name.size() - 1);
  if (!is_decimal(number)) return std::string(name);
  const auto defined = times_defined_.find(number);
  return numbered_key(number, (defined != times_defined_.end() ? defined->second : 0) + (name.back() == 'f' ? 1 : 0));
}

ir::Word Pass::value_of(Token name) {
  used_layout_ = true;
  if (name == ".") return here();
  const std::string key = key_of(name);
  if (const auto found = symbols_.find(key); found != symbols_.end()) return found->second;
  if (const auto found = assumed_->symbols.find(key); found != assumed_->symbols.end()) return found->second;
  complain(name, fmt::format("'{}' is not defined", name));
  return 0;
}

void Pass::complain(Token where, const std::string& cause) {
  if (!complaint_) complaint_ = error_at(text_, where, cause);
}

Layout Pass::layout() const {
  Layout layout{.symbols = symbols_};
  for (std::size_t index = 1; index < segments_.size(); ++index) {
    const Segment& below = segments_[index - 1];
    layout.section_starts[index] = round_up(layout.section_starts[index - 1] + below.end - below.begin, page_size);
  }
  return layout;
}

bool Pass::is_final() const { return !used_layout_ || layout() == *assumed_; }

Image Pass::image() && {
  if (complaint_) throw SourceError(*complaint_);
  if (segments_.front().begin == segments_.front().end) fail(text_, "the file has no instructions");
  const Layout found = layout();
  for (std::size_t index = 0; index < segments_.size(); ++index) {
    Segment& segment = segments_[index];
    segment.end += found.section_starts[index] - segment.begin;
    segment.begin = found.section_starts[index];
    if (segment.begin != segment.end) image_.segments.push_back(std::move(segment));
  }
  return std::move(image_);
}

}  // namespace brainscan::frontends::riscu

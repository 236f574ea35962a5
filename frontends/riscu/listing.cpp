#include "frontends/riscu/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {
namespace {

/// The element that holds `address`, or null.
auto* holder_of(auto& ranges, ir::Word address) {
  const auto found =
      std::ranges::find_if(ranges, [&](const auto& range) { return range.begin <= address && address < range.end; });
  return found != ranges.end() ? &*found : nullptr;
}

std::uint32_t pc_of(const Listing::Line& line) { return line.position.pc; }

}  // namespace

Listing::Listing(const Image& image)
    : width_(image.width), alignment_(image.has_compressed_code ? 2 : 4), symbols_(image.symbols) {
  std::ranges::stable_sort(symbols_, {}, [](const Symbol& s) { return std::pair(s.address, !s.is_function); });
  std::vector<ir::Word> starts{image.entry};
  for (const Symbol& symbol : symbols_) starts.push_back(symbol.address);
  for (const Segment& segment : image.segments) {
    const ir::Word begin = round_up(segment.begin, alignment_);
    if (segment.use != Segment::Use::code || begin >= segment.end) continue;
    const std::size_t slots = round_up(segment.end - begin, alignment_) / alignment_;
    stretches_.push_back({begin, segment.end, std::vector(slots, ir::no_id)});
    lines_.reserve(lines_.size() + slots);
    starts.push_back(begin);
  }
  // Data in the code may have hidden where an instruction starts.
  if (image.has_compressed_code) {
    for (const ir::Position statement : image.statements) starts.push_back(statement.pc);
  }
  while (!starts.empty()) {
    const ir::Word start = starts.back();
    starts.pop_back();
    sweep(image, start, starts);
  }
  link_lines(image);
  entry_ = find(image.entry);
  if (entry_ == ir::no_id) throw SourceError({}, fmt::format("no instruction is at the entry, {:#x}", image.entry));
}

void Listing::sweep(const Image& image, ir::Word start, std::vector<ir::Word>& starts) {
  Stretch* const stretch = holder_of(stretches_, start);
  if (stretch == nullptr || start % alignment_ != 0) return;
  const Segment& code = *holder_of(image.segments, start);
  for (ir::Word pc = start; pc < stretch->end; pc += lines_.back().size) {
    ir::LocationId& slot = stretch->lines[(pc - stretch->begin) / alignment_];
    if (slot != ir::no_id) return;
    slot = lines_.size();
    lines_.push_back(read_line(code, pc));
    if (lines_.back().instruction.has_target()) starts.push_back(target_of(lines_.back()));
  }
}

Listing::Line Listing::read_line(const Segment& code, std::uint32_t pc) const {
  const std::uint32_t size = (code.word_at(pc, 1) & 3U) == 3 ? 4 : alignment_;
  const std::uint32_t bits = code.word_at(pc, size);
  const Instruction instruction = decode(bits, width_);
  const bool is_whole = instruction.opcode != nullptr && instruction.opcode->size() == size && size <= code.end - pc;
  return {{.pc = pc}, bits, size, is_whole ? instruction : Instruction{}};
}

void Listing::link_lines(const Image& image) {
  if (!std::ranges::is_sorted(lines_, {}, pc_of)) std::ranges::sort(lines_, {}, pc_of);
  for (ir::LocationId index = 0; index < lines_.size(); ++index) {
    Stretch& stretch = *holder_of(stretches_, pc_of(lines_[index]));
    stretch.lines[(pc_of(lines_[index]) - stretch.begin) / alignment_] = index;
  }
  auto statement = image.statements.begin();
  ir::Position source;
  for (Line& line : lines_) {
    for (; statement != image.statements.end() && statement->pc <= pc_of(line); ++statement) source = *statement;
    line.position = {source.offset, pc_of(line), source.file};
    line.next = find(ir::Word{pc_of(line)} + line.size);
    if (line.instruction.has_target()) line.target = find(target_of(line));
  }
}

ir::Word Listing::target_of(const Line& line) const {
  return (pc_of(line) + line.instruction.immediate) & ir::all_ones(width_);
}

ir::LocationId Listing::find(ir::Word address) const {
  const Stretch* const stretch = holder_of(stretches_, address);
  if (stretch == nullptr || address % alignment_ != 0) return ir::no_id;
  return stretch->lines[(address - stretch->begin) / alignment_];
}

const Symbol* Listing::symbol_at(ir::Word address) const {
  const auto found = std::ranges::lower_bound(symbols_, address, {}, &Symbol::address);
  return found != symbols_.end() && found->address == address ? &*found : nullptr;
}

std::vector<ir::Procedure> Listing::procedures() const {
  std::vector<ir::LocationId> entries{entry_};
  for (const Line& line : lines_) {
    if (line.instruction.action() == Action::jump && line.instruction.rd != 0) entries.push_back(line.target);
  }
  for (const Symbol& symbol : symbols_) {
    if (symbol.is_function) entries.push_back(find(symbol.address));
  }
  std::ranges::sort(entries);
  std::vector<ir::Procedure> procedures;
  for (const ir::LocationId entry : entries) {
    if (entry == ir::no_id || (!procedures.empty() && procedures.back().entry == entry)) continue;
    const std::uint32_t pc = pc_of(lines_[entry]);
    const Symbol* const symbol = symbol_at(pc);
    procedures.push_back({symbol != nullptr ? symbol->name
                          : entry == entry_ ? "_start"
                                            : fmt::format("{:#x}", pc),
                          entry});
  }
  return procedures;
}

std::string Listing::disassemble(std::uint32_t pc) const {
  const ir::LocationId index = find(pc);
  if (index == ir::no_id) return "";
  const Line& line = lines_[index];
  if (line.instruction.opcode == nullptr) return fmt::format(".{}byte {:#x}", line.size, line.bits);
  const std::string text = riscu::disassemble(line.instruction, pc, width_);
  const Symbol* const target = line.instruction.has_target() ? symbol_at(target_of(line)) : nullptr;
  return target != nullptr ? fmt::format("{} <{}>", text, target->name) : text;
}

}  // namespace brainscan::frontends::riscu

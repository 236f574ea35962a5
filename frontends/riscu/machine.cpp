#include "frontends/riscu/machine.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

#include "frontends/riscu/initial_stack.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Op;
using ir::Term;
using ir::Word;

constexpr ir::Width address_bits = 32;

std::bitset<register_count> registers_used(const Listing& listing) {
  using namespace registers;
  std::bitset<register_count> used;
  used.set(sp);
  for (const Listing::Line& line : listing.lines()) {
    used.set(line.instruction.rd).set(line.instruction.rs1).set(line.instruction.rs2);
    if (line.instruction.action() == Action::system_call) used.set(a0).set(a1).set(a2).set(a3).set(a7);
  }
  return used;
}

/// Compiled code only ever computes `sp` from itself and from the frame pointer, which it computes from `sp` or loads.
bool sets_up_own_stack(const Listing& listing) {
  using namespace registers;
  bool takes_sp_from_s0 = false;
  bool sets_s0_freely = false;
  for (const Listing::Line& line : listing.lines()) {
    const Instruction& instruction = line.instruction;
    const Register from = instruction.rs1 != zero ? instruction.rs1 : instruction.rs2;
    const bool stays_on_stack = instruction.action() == Action::compute && (from == sp || from == s0);
    if (instruction.rd == sp && !stays_on_stack) return true;
    takes_sp_from_s0 |= instruction.rd == sp && from == s0;
    sets_s0_freely |= instruction.rd == s0 && !stays_on_stack && (instruction.action() != Action::load || from != sp);
  }
  return takes_sp_from_s0 && sets_s0_freely;
}

}  // namespace

Machine::Machine(ir::System& system, const Image& image, const Listing& listing, const Source& source)
    : system_(&system),
      terms_(&system.terms),
      width_(image.width),
      heap_start_(round_up(image.segments.back().end, page_size)) {
  const Segment stack = initial_stack(image, source);
  if (heap_start_ >= stack.begin) throw SourceError({}, "the program leaves no room for a stack below 4 GiB");
  const auto extend = [](std::vector<Range>& ranges, const Segment& segment) {
    if (ranges.empty() || ranges.back().end != segment.begin) ranges.push_back({segment.begin});
    ranges.back().end = segment.end;
  };
  for (const Segment& segment : image.segments) {
    if (segment.use != Segment::Use::code) extend(readable_, segment);
    if (segment.use == Segment::Use::data) extend(writable_, segment);
  }
  add_registers(listing, stack.begin);
  break_ = system.add_variable({.name = "break", .sort = {width_}, .initial = word(heap_start_), .is_key = true});
  add_memory(image, stack);

  stack_floor_ = value(registers::sp);
  if (sets_up_own_stack(listing)) {
    // A stack within the data must not make all addresses above it valid.
    stack_floor_ = terms_->ite(terms_->ult(stack_floor_, heap_start_ + 1), word(stack.begin), stack_floor_);
  }
}

void Machine::add_registers(const Listing& listing, Word initial_sp) {
  const std::bitset<register_count> used = registers_used(listing);
  registers_.fill(ir::no_id);
  values_.fill(word(0));
  for (Register number = 1; number < register_count; ++number) {
    if (!used[number]) continue;
    const bool is_sp = number == registers::sp;
    registers_[number] = system_->add_variable({.name = std::string(register_name(number)),
                                                .sort = {width_},
                                                .initial = word(is_sp ? initial_sp : 0),
                                                .is_register = true,
                                                .is_key = is_sp});
    values_[number] = system_->term(registers_[number]);
  }
}

void Machine::add_memory(const Image& image, const Segment& stack) {
  const unsigned word_size = width_ / 8;
  const ir::Width index_width = address_bits - std::countr_zero(word_size);
  // Two segments can share a word, so the words are gathered before they are written.
  std::vector<std::pair<Word, Word>> words;
  const auto gather = [&](const Segment& segment) {
    for (Word address = segment.begin; address < segment.begin + segment.bytes.size();) {
      const unsigned skipped = address % word_size;
      if (words.empty() || words.back().first != address / word_size) words.emplace_back(address / word_size, 0);
      words.back().second |= segment.word_at(address, word_size - skipped) << (8 * skipped);
      address += word_size - skipped;
    }
  };
  for (const Segment& segment : image.segments) {
    if (segment.use != Segment::Use::code) gather(segment);
  }
  gather(stack);
  Term contents = terms_->fill(word(0), index_width);
  for (const auto& [index, element] : words) {
    if (element != 0) contents = terms_->write(contents, terms_->constant(index, index_width), word(element));
  }
  memory_ = system_->add_variable({.name = "memory", .sort = {width_, index_width}, .initial = contents});
}

Term Machine::index_of(Term address) const {
  return terms_->slice(address, address_bits - 1, std::countr_zero(width_ / 8));
}

Term Machine::bit_offset_of(Term address) const {
  return terms_->binary(Op::shl, terms_->binary(Op::bit_and, address, width_ / 8 - 1), 3);
}

Term Machine::load(Term address, ir::Width bits) const {
  const Term whole = terms_->read(system_->term(memory_), index_of(address));
  return bits == width_ ? whole : terms_->slice(terms_->binary(Op::lshr, whole, bit_offset_of(address)), bits - 1, 0);
}

Term Machine::stored(Term address, Term value) const {
  ir::Terms& terms = *terms_;
  if (const ir::Width bits = terms.width(value); bits != width_) {
    const Term offset = bit_offset_of(address);
    const Term others = terms.bit_not(terms.binary(Op::shl, word(ir::all_ones(bits)), offset));
    const Term kept = terms.bit_and(load(address, width_), others);
    value = terms.bit_or(kept, terms.binary(Op::shl, terms.zext(value, width_), offset));
  }
  return terms.write(system_->term(memory_), index_of(address), value);
}

Term Machine::is_outside(Term address, Range range) const {
  return terms_->bit_not(terms_->ult(terms_->add(address, -range.begin), range.end - range.begin));
}

Term Machine::is_outside_data(Term address, Word size, Access access) const {
  Term outside = ir::Terms::yes;
  for (const Range range : data_for(access)) {
    if (range.end - range.begin < size) continue;
    outside = terms_->bit_and(outside, is_outside(address, {range.begin, range.end - size + 1}));
  }
  return outside;
}

// The order in which the comparisons are made is the order in which they are tested, and the base register tells which
// of them is likely to settle the matter.
Failures Machine::bad_access(Register base, std::int64_t offset, ir::Width bits, Access access) const {
  ir::Terms& terms = *terms_;
  const Word size = bits / 8;
  const Term address = terms.add(value(base), offset);
  // Only the offset's lowest bits count, so accesses through one base mostly share this term.
  const Term misaligned = terms.ne(terms.binary(Op::bit_and, value(base), size - 1), -offset & (size - 1));

  const auto outside_data = [&] { return is_outside_data(address, size, access); };
  const auto outside_heap_to_top = [&] { return is_outside(address, {heap_start_, address_space_size}); };
  const auto below_stack = [&] { return terms.ult(address, stack_floor_); };
  const auto above_heap = [&] { return terms.ule(system_->term(break_), terms.add(address, size - 1)); };
  const auto both = [&](const auto& first, const auto& second) {
    const Term tested_first = first();
    return terms.bit_and(tested_first, second());
  };

  if (base == registers::gp) {
    const auto outside_rest = [&] {
      const Term in_gap = both(above_heap, below_stack);
      return terms.bit_or(in_gap, outside_heap_to_top());
    };
    return {misaligned, both(outside_data, outside_rest), ir::Terms::no};
  }
  const Term astray = both(outside_heap_to_top, outside_data);
  // If `sp + offset` wraps around, it lands in the first page, which lies below the heap.
  if (value(base) == stack_floor_ && offset >= 0) return {misaligned, astray, ir::Terms::no};
  const bool is_frame = base == registers::sp || base == registers::s0;
  return {misaligned, astray, is_frame ? both(below_stack, above_heap) : both(above_heap, below_stack)};
}

Term Machine::overflows_stack(Term new_sp) const {
  const Term sp = value(registers::sp);
  const Term growth = terms_->sub(sp, new_sp);
  // For a stack that the program keeps below the break, this wraps around to more than any frame.
  const Term room = terms_->sub(sp, system_->term(break_));
  const Term overflows = terms_->bit_and(terms_->binary(Op::slt, word(0), growth), terms_->ult(room, growth));
  // Such a stack may start right at the break.
  return stack_floor_ == sp ? overflows : terms_->bit_and(overflows, terms_->ne(room, 0));
}

Term Machine::bad_buffer(Term address, Term length, Access access) const {
  ir::Terms& terms = *terms_;
  const Term program_break = system_->term(break_);
  const Term last = terms.add(terms.add(address, length), ~Word{0});

  Term bad = terms.ult(address, heap_start_);
  for (const Range range : data_for(access)) {
    // Data that ends where the heap starts runs on into it.
    const Term overruns = range.end == heap_start_ ? ir::Terms::no : terms.ule(word(range.end), last);
    bad = terms.bit_and(bad, terms.bit_or(terms.ult(address, range.begin), overruns));
  }
  bad = terms.bit_or(bad, terms.ult(last, address));
  bad = terms.bit_or(bad, terms.ult(word(address_space_size - 1), last));
  Term meets_gap = terms.ule(program_break, last);
  meets_gap = terms.bit_and(meets_gap, terms.ult(address, stack_floor_));
  meets_gap = terms.bit_and(meets_gap, terms.ult(program_break, stack_floor_));
  bad = terms.bit_or(bad, meets_gap);
  return terms.bit_and(terms.ne(length, 0), bad);
}

}  // namespace brainscan::frontends::riscu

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
    : system_(&system), terms_(&system.terms), width_(image.width), map_(image) {
  const InitialStack initial = initial_stack(image, source);
  const Segment& stack = initial.segment;
  if (map_.heap_start >= stack.begin) throw SourceError({}, "the program leaves no room for a stack");
  add_registers(listing, image, initial);
  break_ = system.add_variable({.name = "break", .sort = {width_}, .initial = word(map_.heap_start), .is_key = true});
  add_memory(image, stack);

  stack_floor_ = value(registers::sp);
  if (!platform().is_simulator() && sets_up_own_stack(listing)) {
    // A stack within the data must not make all addresses above it valid.
    stack_floor_ = terms_->ite(terms_->ult(stack_floor_, map_.heap_start + 1), word(stack.begin), stack_floor_);
  }
}

void Machine::add_registers(const Listing& listing, const Image& image, const InitialStack& stack) {
  std::array<Word, register_count> initial{};
  initial[registers::ra] = image.return_address;
  initial[registers::sp] = stack.segment.begin;
  initial[registers::gp] = platform().global_pointer;
  initial[registers::a0] = stack.argc;
  initial[registers::a1] = stack.argv;
  const std::bitset<register_count> used = registers_used(listing);
  registers_.fill(ir::no_id);
  values_.fill(word(0));
  for (Register number = 1; number < register_count; ++number) {
    if (!used[number]) continue;
    registers_[number] = system_->add_variable({.name = std::string(register_name(number)),
                                                .sort = {width_},
                                                .initial = word(initial[number]),
                                                .is_register = true,
                                                .is_key = number == registers::sp});
    values_[number] = system_->term(registers_[number]);
  }
}

void Machine::add_memory(const Image& image, const Segment& stack) {
  const unsigned word_size = map_.word_width / 8;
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
    const auto holds_it = [&](Range range) { return range.holds(segment.begin); };
    if (std::ranges::any_of(map_.readable, holds_it)) gather(segment);
  }
  gather(stack);
  const auto element_of = [&](Word bits) { return terms_->constant(bits, map_.word_width); };
  Term contents = terms_->fill(element_of(0), index_width);
  for (const auto& [index, bits] : words) {
    if (bits != 0) contents = terms_->write(contents, terms_->constant(index, index_width), element_of(bits));
  }
  memory_ = system_->add_variable({.name = "memory", .sort = {map_.word_width, index_width}, .initial = contents});
}

Term Machine::index_of(Term address) const {
  return terms_->slice(address, address_bits - 1, std::countr_zero(map_.word_width / 8));
}

Term Machine::bit_offset_of(Term address) const {
  const Term byte = terms_->binary(Op::bit_and, terms_->resize(address, map_.word_width), map_.word_width / 8 - 1);
  return terms_->binary(Op::shl, byte, 3);
}

Term Machine::load(Term address, ir::Width bits, bool is_aligned) const {
  if (bits > (is_aligned ? map_.word_width : 8)) {
    const ir::Width half = bits / 2;
    return terms_->concat(load(terms_->add(address, half / 8), half, is_aligned), load(address, half, is_aligned));
  }
  const Term whole = terms_->read(system_->term(memory_), index_of(address));
  if (bits == map_.word_width) return whole;
  return terms_->slice(terms_->binary(Op::lshr, whole, bit_offset_of(address)), bits - 1, 0);
}

Term Machine::stored(Term address, Term value, bool is_aligned) const {
  const ir::Width bits = terms_->width(value);
  const ir::Width piece = std::min(bits, is_aligned ? map_.word_width : 8);
  Term memory = system_->term(memory_);
  for (ir::Width low = 0; low < bits; low += piece) {
    memory = written(memory, terms_->add(address, low / 8), terms_->slice(value, low + piece - 1, low));
  }
  return memory;
}

Term Machine::written(Term memory, Term address, Term value) const {
  ir::Terms& terms = *terms_;
  if (const ir::Width bits = terms.width(value); bits != map_.word_width) {
    const Term offset = bit_offset_of(address);
    const Term hole = terms.binary(Op::shl, terms.constant(ir::all_ones(bits), map_.word_width), offset);
    const Term kept = terms.bit_and(terms.read(memory, index_of(address)), terms.bit_not(hole));
    value = terms.bit_or(kept, terms.binary(Op::shl, terms.zext(value, map_.word_width), offset));
  }
  return terms.write(memory, index_of(address), value);
}

// Only the offset's lowest bits count, so accesses through one base mostly share this term.
Term Machine::is_misaligned(Register base, std::int64_t offset, Word alignment) const {
  return terms_->ne(terms_->binary(Op::bit_and, value(base), alignment - 1), -offset & (alignment - 1));
}

Term Machine::is_outside(Term address, Range range) const {
  return terms_->bit_not(terms_->ult(terms_->add(address, -range.begin), range.end - range.begin));
}

Term Machine::is_outside_data(Term address, Word size, Access access) const {
  Term outside = ir::Terms::yes;
  for (const Range range : map_.open_to(access)) {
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
  const Term misaligned = is_misaligned(base, offset, map_.alignment_of(size));
  if (platform().is_rars()) return {misaligned, is_outside_data(address, size, access), ir::Terms::no};

  const auto outside_data = [&] { return is_outside_data(address, size, access); };
  const auto outside_heap_to_top = [&] { return is_outside(address, {map_.heap_start, address_space_size}); };
  const auto below_stack = [&] { return terms.ult(address, stack_floor_); };
  const auto above_heap = [&] { return terms.ule(system_->term(break_), terms.add(address, size - 1)); };
  const auto both = [&](const auto& first, const auto& second) {
    const Term tested_first = first();
    return terms.bit_and(tested_first, second());
  };

  if (platform().is_venus()) {
    const Range open{map_.open_to(access).front().begin, address_space_size};
    const bool is_all_open = open.end - open.begin > ir::all_ones(width_);
    return {is_all_open ? ir::Terms::no : is_outside(address, open), both(above_heap, below_stack), ir::Terms::no};
  }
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
  if (platform().is_rars()) return ir::Terms::no;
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

  if (platform().is_rars()) {
    Term outside = ir::Terms::yes;
    for (const Range range : map_.open_to(access)) {
      const Term overruns = terms.ult(terms.sub(word(range.end), address), length);
      outside = terms.bit_and(outside, terms.bit_or(is_outside(address, range), overruns));
    }
    return terms.bit_and(terms.ne(length, 0), outside);
  }

  Term bad = terms.ult(address, map_.heap_start);
  for (const Range range : map_.open_to(access)) {
    // Data that ends where the heap starts runs on into it.
    const Term overruns = range.end == map_.heap_start ? ir::Terms::no : terms.ule(word(range.end), last);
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

#include "frontends/c/lowering/accesses.hpp"

#include <algorithm>

namespace brainscan::frontends::c {
namespace {

using ir::Term;
using ir::Word;

/// On one edge. More take a loop.
constexpr std::size_t most_scalars = 32;

Fault fault_at(Emitter& out, Fault::Kind kind, const Address& at, Term length, std::string_view text = "") {
  const Address home = out.unit.blocks.from_home(at);
  return {kind, text, {home.base, home.offset}, length};
}

/// `checked` is as many of the bytes as need a look.
void check_bytes(Emitter& out, const Address& at, Term length, Term checked, bool is_written, ir::Position position) {
  Blocks& blocks = out.unit.blocks;
  const auto check = [&](Term failure, std::string_view text) {
    if (failure == ir::Terms::no) return;
    out.check(ir::kinds::invalid_memory_access, position, failure,
              fault_at(out, is_written ? Fault::Kind::write : Fault::Kind::read, at, length, text));
  };
  if (at.is_stray) check(at.is_stray, "by an index outside its own array");
  if (!at.is_inside) {
    check(blocks.is_outside(at, checked), "");
    check(blocks.is_outside_extent(at, checked), "outside the row or member that the pointer was taken from");
  }
  if (is_written) check(out.terms.bit_and(out.terms.ne(length, 0), blocks.is_read_only(at)), "which is read-only");
}

void check_access(Emitter& out, const Address& at, const Type* type, bool is_written, ir::Position position) {
  ir::Terms& terms = out.terms;
  const Term length = out.unit.constant(type->size);
  if (out.unit.program.may_misalign && !at.is_inside && type->alignment > 1 && (at.block_size == 0 || at.offset)) {
    const Term place = at.block_size != 0 ? at.offset : out.word(at);
    out.check(ir::kinds::invalid_memory_access, position,
              terms.ne(terms.slice(place, static_cast<ir::Width>(std::countr_zero(type->alignment)) - 1, 0), 0),
              fault_at(out, is_written ? Fault::Kind::write : Fault::Kind::read, at, length, "which is not aligned"));
  }
  // In C*, sizes are whole words, so an aligned word is inside if its first byte is.
  check_bytes(out, at, length, out.unit.is_c() ? length : out.unit.constant(1), is_written, position);
}

/// The scalars that one round of a copy or a fill takes, by offset and size.
struct Pattern {
  std::vector<std::pair<Word, Word>> scalars;
  Word stride = 0;
};

void add_scalars(const Type* type, Word offset, Pattern& pattern) {
  if (type->size == 0) return;
  if (type->is_scalar()) pattern.scalars.emplace_back(offset, type->size);
  for (Word index = 0; type->is_array() && index < type->length && pattern.scalars.size() <= most_scalars; ++index)
    add_scalars(type->target, offset + index * type->target->size, pattern);
  for (const Member& member : type->members) {
    if (pattern.scalars.size() <= most_scalars) add_scalars(member.type, offset + member.offset, pattern);
  }
}

Pattern pattern_of(const Memory& memory, const Type* type, std::optional<Word> length) {
  Pattern pattern{.stride = type->size};
  add_scalars(type, 0, pattern);
  const bool may_go_on =
      !type->members.empty() && type->members.back().type->is_array() && type->members.back().type->length <= 1;
  // A count times the size may have wrapped around. It is then still a multiple of a power of two, but of nothing else.
  const bool may_stop_within =
      type->size != 0 && (length ? *length % type->size != 0 : !std::has_single_bit(type->size));
  if (pattern.scalars.size() <= most_scalars && !may_go_on && !may_stop_within && !memory.is_punned(type->scalar_sizes))
    return pattern;
  // Take every scalar that could be there. Nothing reads those that are not.
  pattern = {.stride = type->alignment};
  for (Word size = 1; size <= word_bytes; size *= 2) {
    for (Word offset = 0; (type->scalar_sizes & size) != 0 && offset < pattern.stride; offset += size)
      pattern.scalars.emplace_back(offset, size);
  }
  return pattern;
}

Address moved(ir::Terms& terms, Address address, Term bytes) {
  address.offset = address.offset ? terms.add(address.offset, bytes) : bytes;
  return address;
}

/// Calls `visit(offset, size, assignments)` for each scalar in `length` bytes, on edges whose last has the cost. The
/// terms that it uses must not read memory.
template <class Visit>
void for_each_scalar(Emitter& out, const Type* unit, Term length, Term is_backwards, Term cost, const Visit& visit) {
  ir::Terms& terms = out.terms;
  const Pattern pattern = pattern_of(out.unit.memory, unit, terms.word(length));
  const auto add_round = [&](Term start, Assignments& assignments) {
    for (const auto& [offset, size] : pattern.scalars) visit(terms.add(start, offset), size, assignments);
  };
  Assignments assignments;
  if (const auto bytes = terms.word(length);
      bytes && (pattern.scalars.empty() || *bytes <= most_scalars / pattern.scalars.size() * pattern.stride)) {
    for (Word start = 0; start < *bytes && !pattern.scalars.empty(); start += pattern.stride)
      add_round(out.unit.constant(start), assignments);
    return out.advance({.assignments = std::move(assignments), .cost = cost});
  }
  const ir::VariableId counter = out.new_temporary();
  const Term done = out.unit.system.term(counter);
  out.advance({.assignments = {{counter, out.unit.constant(0)}}});
  add_round(terms.ite(is_backwards, terms.sub(terms.add(length, -pattern.stride), done), done), assignments);
  assignments.push_back({counter, terms.add(done, pattern.stride)});
  const Term goes_on = terms.ult(done, length);
  out.add_edge({.guard = goes_on, .assignments = std::move(assignments), .target = out.here()});
  out.advance({.guard = terms.bit_not(goes_on), .cost = cost});
}

void copy(Emitter& out, const Address& to, const Address& from, Term length, const Type* unit, Term is_backwards,
          Term cost, bool may_end_within_unit = false) {
  for_each_scalar(out, unit, length, is_backwards, cost, [&](Term offset, Word size, Assignments& assignments) {
    const Term left = may_end_within_unit ? out.terms.sub(length, offset) : Term{};
    out.unit.memory.copy(moved(out.terms, to, offset), moved(out.terms, from, offset), size, left, assignments);
  });
}

}  // namespace

void check_buffer(Emitter& out, const Address& at, Term length, bool is_written, ir::Position position) {
  check_bytes(out, at, length, length, is_written, position);
}

Value load(Emitter& out, const Value& place, const Type* type, ir::Position position) {
  check_access(out, place, type, false, position);
  out.check(ir::kinds::uninitialized_variable, position, out.unit.memory.is_unassigned(place, type->size),
            fault_at(out, Fault::Kind::unassigned, place, out.unit.constant(type->size)));
  return {out.unit.memory.load(place, type->size), Reads::anything};
}

void store_top(Emitter& out, const Type* type, ir::Position position, Term cost, bool drops_value) {
  if (type->is_record()) {
    const Term length = out.unit.constant(type->size);
    check_access(out, out.stack.back(), type, false, position);
    check_access(out, out.stack.end()[-2], type, true, position);
    out.stabilise(Reads::anything);
    const Value from = out.pop();
    copy(out, out.stack.back(), from, length, type, ir::Terms::no, cost);
    if (drops_value) out.pop();
    return;
  }
  const Value value = out.pop();
  const Value place = out.pop();
  check_access(out, place, type, true, position);
  if (!drops_value) out.stack.push_back(value);
  Assignments assignments = out.spill(Reads::anything);
  out.unit.memory.store(place, type->size, out.unit.blocks.joined(value), assignments);
  out.advance({.assignments = std::move(assignments), .cost = cost});
}

void mark_assigned(Emitter& out, const Address& object, const Type* type) {
  out.stabilise(Reads::anything);
  const auto store_again = [&](Term offset, Word size, Assignments& assignments) {
    const Address at = moved(out.terms, object, offset);
    out.unit.memory.store(at, size, out.unit.memory.load(at, size), assignments);
  };
  for_each_scalar(out, type, out.unit.constant(type->size), ir::Terms::no, {}, store_again);
}

void lower_bulk(Emitter& out, Intrinsic intrinsic, const Type* unit, ir::Position position) {
  ir::Terms& terms = out.terms;
  out.stabilise(Reads::anything);
  const Term length = out.word(out.pop());
  const Value from = out.pop();
  const Value to = out.pop();
  // Whole units are copied, but what lies past the end of either block must not count as assigned.
  if (intrinsic == Intrinsic::copy_blocks) return copy(out, to, from, length, unit, ir::Terms::no, {}, unit->size > 1);
  if (intrinsic != Intrinsic::fill) check_buffer(out, from, length, false, position);
  check_buffer(out, to, length, true, position);
  if (intrinsic == Intrinsic::fill) {
    const Term byte = terms.slice(out.word(from), 7, 0);
    return for_each_scalar(out, unit, length, ir::Terms::no, {}, [&](Term offset, Word size, Assignments& assignments) {
      const Term repeated =
          terms.binary(ir::Op::mul, terms.zext(byte, static_cast<ir::Width>(size * 8)), ~Word{0} / 0xFF);
      out.unit.memory.store(moved(terms, to, offset), size, {repeated}, assignments);
    });
  }
  const Term distance = terms.sub(out.word(to), out.word(from));
  if (intrinsic == Intrinsic::move) return copy(out, to, from, length, unit, terms.ult(distance, length), {});
  const Term overlaps = terms.bit_or(terms.ult(distance, length), terms.ult(terms.neg(distance), length));
  // Compilers themselves call `memcpy` with both the same.
  const bool may_be_same = out.frames.back().unit != nullptr;
  if (to.block_size == 0 || from.block_size == 0 || to.base == from.base) {
    out.check(ir::kinds::invalid_memory_access, position,
              terms.bit_and(may_be_same ? terms.ne(distance, 0) : ir::Terms::yes, overlaps),
              fault_at(out, Fault::Kind::write, to, length, "which overlaps the source"));
  }
  copy(out, to, from, length, unit, ir::Terms::no, {});
}

}  // namespace brainscan::frontends::c

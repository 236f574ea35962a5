#include "frontends/c/lowering/system_calls.hpp"

#include "frontends/c/lowering/accesses.hpp"

namespace brainscan::frontends::c {
namespace {

using ir::Term;
using EffectKind = ir::Effect::Kind;

struct Arguments {
  std::array<Value, 3> values;
  std::vector<Term> words;
};

Arguments take_arguments(Emitter& out) {
  Arguments arguments;
  for (std::size_t index = arguments.values.size(); index-- > 0;) arguments.values[index] = out.pop();
  for (const Value& value : arguments.values) arguments.words.push_back(out.word(value));
  return arguments;
}

/// Each word of a local array that has received a byte counts as assigned.
void mark_received(Emitter& out, Term buffer, Term length, Term count) {
  ir::Terms& terms = out.terms;
  if (terms.bounds(length).greatest() > word_bytes) {
    const ir::VariableId variable = out.new_temporary();
    const Term offset = out.unit.system.term(variable);
    out.advance({.assignments = {{variable, out.unit.constant(word_bytes)}}});
    ir::Edge round{.guard = terms.ult(offset, count),
                   .assignments = {{variable, terms.add(offset, word_bytes)}},
                   .target = out.here()};
    out.unit.memory.mark_assigned({terms.add(buffer, offset)}, ir::Terms::yes, round.assignments);
    const Term is_done = terms.bit_not(round.guard);
    out.add_edge(std::move(round));
    out.advance({.guard = is_done});
  }
  const Term has_received = terms.ne(count, 0);
  const Term last = terms.word(length) == ir::Word{1} ? buffer : terms.add(buffer, terms.add(count, ~ir::Word{0}));
  ir::Edge edge;
  out.unit.memory.mark_assigned({buffer, last}, has_received, edge.assignments);
  out.advance(std::move(edge));
}

Value call_read(Emitter& out) {
  out.stabilise(Reads::anything);
  const auto [values, words] = take_arguments(out);
  const ir::LocationId done = out.new_location();
  const Term count = out.unit.input.add_read(
      out.here(), done, {out.unit.memory.values(word_bytes), descriptor_in(out.terms, words[0]), words[1], words[2]});
  out.arrive(done);
  if (out.unit.memory.tag_of(values[1]) != ir::Terms::no) mark_received(out, words[1], words[2], count);
  return {{count}, Reads::anything};
}

Value call_write(Emitter& out) {
  // Nothing changes, so every operand stays valid.
  const auto [values, words] = take_arguments(out);
  out.advance({.effect = {EffectKind::write_bytes,
                          {descriptor_in(out.terms, words[0]), words[1], words[2]},
                          {},
                          out.unit.memory.values(word_bytes)}});
  return {{words[2]}, values[2].reads};
}

/// A name must end within its block. That is plain if the block ends in a zero; otherwise the name is searched.
void check_file_name(Emitter& out, const Value& name, ir::Position position) {
  Unit& unit = out.unit;
  ir::Terms& terms = out.terms;
  check_buffer(out, name, unit.constant(1), false, position);

  const ir::VariableId cursor = out.new_temporary();
  const ir::LocationId done = out.new_location();
  const Term is_ended = terms.eq(unit.memory.load_byte(unit.blocks.last_byte(out.word(name))), 0);
  out.add_edge({.guard = is_ended, .target = done});
  out.advance({.guard = terms.bit_not(is_ended), .assignments = {{cursor, out.word(name)}}});

  const Term next = unit.system.term(cursor);
  check_buffer(out, {next}, unit.constant(1), false, position);
  const Term is_end = terms.eq(unit.memory.load_byte(next), 0);
  out.add_edge({.guard = is_end, .target = done});
  out.add_edge({.guard = terms.bit_not(is_end), .assignments = {{cursor, terms.add(next, 1)}}, .target = out.here()});
  out.enter(done);
}

Value call_open(Emitter& out, ir::Position position) {
  Unit& unit = out.unit;
  if (unit.next_descriptor == ir::no_id) {
    unit.next_descriptor = unit.system.add_variable({.name = "next_descriptor",
                                                     .sort = {ir::word_width},
                                                     .initial = unit.constant(3),
                                                     .is_hidden = true,
                                                     .greatest = ir::all_ones(62)});
  }
  unit.assume("open succeeds");
  out.stabilise(Reads::anything);
  const auto [values, words] = take_arguments(out);
  check_file_name(out, values[0], position);
  const Term descriptor = unit.system.term(unit.next_descriptor);
  const Holder result = unit.result(ir::word_width);
  out.advance({.assignments = {{result.word, descriptor}, {unit.next_descriptor, out.terms.add(descriptor, 1)}},
               .effect = {EffectKind::open_file, words, {result.word}, unit.memory.values(word_bytes)}});
  return unit.read(result, Reads::anything);
}

}  // namespace

Value lower_system_call(Emitter& out, const Expression& call) {
  if (out.unit.facts.has_unassigned_memory) out.unit.assume("system calls find zeros in new local arrays");
  if (call.intrinsic == Intrinsic::open) return call_open(out, call.position);
  const bool reads = call.intrinsic == Intrinsic::read;
  out.unit.assume(no_short_transfers);
  check_buffer(out, out.stack.end()[-2], out.word(out.stack.back()), reads, call.position);
  return reads ? call_read(out) : call_write(out);
}

}  // namespace brainscan::frontends::c

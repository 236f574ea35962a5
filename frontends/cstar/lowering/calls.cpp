#include "frontends/cstar/lowering/calls.hpp"

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

using ir::Term;
using EffectKind = ir::Effect::Kind;

Value call_result(Emitter& out) { return {{out.unit.system.term(out.unit.result)}, integer_type, Reads::anything}; }

std::vector<Value> take_arguments(Emitter& out, std::size_t count) {
  const auto first = out.stack.end() - static_cast<std::ptrdiff_t>(count);
  std::vector<Value> arguments(first, out.stack.end());
  out.stack.erase(first, out.stack.end());
  return arguments;
}

/// For a call that spans several edges and changes memory or the result on the way.
std::vector<Value> take_stable_arguments(Emitter& out, std::size_t count) {
  if (auto spilled = out.spill(Reads::anything); !spilled.empty()) out.advance({.assignments = std::move(spilled)});
  return take_arguments(out, count);
}

std::vector<Term> words_of(Emitter& out, const std::vector<Value>& values) {
  std::vector<Term> words;
  words.reserve(values.size() + 1);
  for (const Value& value : values) words.push_back(out.word(value));
  return words;
}

Value call_procedure(Emitter& out, const Callee& callee, std::size_t count, ir::Position position) {
  std::vector<Term> arguments;
  for (const Value& argument : take_arguments(out, count)) arguments.push_back(out.kept_word(argument));
  ir::Edge edge{.assignments = out.spill(Reads::globals), .transfer = ir::Transfer::call, .resume = out.new_location()};
  if (callee.is_variadic) {
    const Term extras = out.unit.memory.allocate_with(std::span(arguments).subspan(callee.arguments), edge.assignments);
    arguments.resize(callee.arguments);
    arguments.push_back(extras);
  }
  ir::Location& location = out.unit.system.locations[out.here()];
  if (!location.is_shown) location.position = position;
  out.body.calls.push_back({out.here(), callee.procedure, std::move(arguments)});
  const ir::LocationId resume = edge.resume;
  out.add_edge(std::move(edge));
  out.enter(resume);
  // An edge of its own, on which a recursive caller restores its locals.
  out.advance({});
  // The prototype may promise a value that the definition does not give.
  const bool has_result = !out.unit.procedures.definitions()[callee.procedure]->type.is_void();
  return has_result ? call_result(out) : Value{{out.unit.constant(0)}};
}

void check_buffer(Emitter& out, const Value& buffer, const Value& length, ir::Position position) {
  out.check(ir::kinds::invalid_memory_access, position, {out.is_outside(buffer, out.word(length))});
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

Value call_read(Emitter& out, ir::Position position) {
  check_buffer(out, out.stack.end()[-2], out.stack.back(), position);
  const std::vector<Value> arguments = take_stable_arguments(out, 3);
  const std::vector<Term> words = words_of(out, arguments);
  const ir::LocationId done = out.new_location();
  const Term count = out.unit.input.add_read(out.here(), done, {out.unit.memory.words(), words[0], words[1], words[2]});
  out.enter(done);
  if (out.unit.memory.is_in_local_array(arguments[1]) != ir::Terms::no) mark_received(out, words[1], words[2], count);
  return {{count}, integer_type, Reads::anything};
}

Value call_write(Emitter& out, ir::Position position) {
  check_buffer(out, out.stack.end()[-2], out.stack.back(), position);
  // Nothing changes, so every operand stays valid.
  const std::vector<Value> arguments = take_arguments(out, 3);
  out.advance({.effect = {EffectKind::write_bytes, words_of(out, arguments), {}, out.unit.memory.words()}});
  return {{out.word(arguments[2])}, integer_type, arguments[2].reads};
}

/// A name must end within its block. That is plain if the block ends in a zero; otherwise the name is searched.
void check_file_name(Emitter& out, const Value& name, ir::Position position) {
  Memory& memory = out.unit.memory;
  ir::System& system = out.unit.system;
  ir::Terms& terms = out.terms;
  const ir::CheckId check = system.add_check({.kind = ir::kinds::invalid_memory_access, .position = position});
  system.add_site(out.here(), check, out.is_outside(name, out.unit.constant(1)));

  const ir::VariableId cursor = out.new_temporary();
  const ir::LocationId done = out.new_location();
  const Term is_ended = terms.eq(memory.load_byte(memory.last_byte(out.word(name))), 0);
  out.add_edge({.guard = is_ended, .target = done});
  out.advance({.guard = terms.bit_not(is_ended), .assignments = {{cursor, out.word(name)}}});

  const Term next = system.term(cursor);
  system.add_site(out.here(), check, memory.is_outside({next}, out.unit.constant(1)));
  const Term is_end = terms.eq(memory.load_byte(next), 0);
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
  const std::vector<Value> arguments = take_stable_arguments(out, 3);
  check_file_name(out, arguments[0], position);
  const Term descriptor = unit.system.term(unit.next_descriptor);
  out.advance({.assignments = {{unit.result, descriptor}, {unit.next_descriptor, out.terms.add(descriptor, 1)}},
               .effect = {EffectKind::open_file, words_of(out, arguments), {unit.result}, unit.memory.words()}});
  return call_result(out);
}

Value call_malloc(Emitter& out) {
  const Term bytes = out.word(out.pop());
  std::vector<ir::Assignment> assignments = out.spill(Reads::anything);
  const Term block = out.unit.memory.allocate_if_fitting(bytes, assignments);
  assignments.push_back({out.unit.result, block});
  out.advance({.assignments = std::move(assignments)});
  return call_result(out);
}

void check_argument_count(const Callee& callee, std::size_t count, const Instruction& call) {
  if (callee.is_variadic ? count >= callee.arguments : count == callee.arguments) return;
  throw SourceError(call.position, quoted(call.name) + " takes " + (callee.is_variadic ? "at least " : "") +
                                       std::to_string(callee.arguments) +
                                       (callee.arguments == 1 ? " argument" : " arguments") + " but is given " +
                                       std::to_string(count));
}

}  // namespace

ir::Edge exit_edge(Emitter& out, Term code, ir::Position position, Term condition) {
  if (!out.unit.source.skip_nonzero_exit) {
    out.check(ir::kinds::nonzero_exit, position, {out.terms.bit_and(condition, out.truth({{code}}))});
  }
  return {.guard = condition, .target = out.unit.exited, .effect = {EffectKind::exit, {code}}};
}

Value lower_call(Emitter& out, const Callee& callee, std::size_t argument_count, const Instruction& call) {
  check_argument_count(callee, argument_count, call);
  switch (callee.builtin) {
    case Builtin::read: return call_read(out, call.position);
    case Builtin::write: return call_write(out, call.position);
    case Builtin::open: return call_open(out, call.position);
    case Builtin::allocate: return call_malloc(out);
    case Builtin::exit: {
      ir::Edge edge = exit_edge(out, out.word(out.pop()), call.position);
      edge.cost = out.one_step();
      out.leave(std::move(edge));
      break;
    }
    case Builtin::assertion:
      out.check(ir::kinds::assertion, call.position, {out.terms.bit_not(out.truth(out.pop()))});
      break;
    case Builtin::assumption:
      out.unit.system.add_site(out.here(), ir::no_id, out.terms.bit_not(out.truth(out.pop())));
      break;
    case Builtin::switch_context:
      // Only selfie's own hypervisor knows this system call.
      take_arguments(out, argument_count);
      out.check(ir::kinds::illegal_instruction, call.position, {ir::Terms::yes});
      out.enter(out.new_location());
      break;
    default: return call_procedure(out, callee, argument_count, call.position);
  }
  return {{out.unit.constant(0)}};
}

Value expand_macro(Emitter& out, Builtin macro, const Instruction& call, const Instruction& variable) {
  const Symbol list = out.find(variable.name, variable.position);
  if (!out.is_local(list)) throw SourceError(variable.position, quoted(call.name) + " takes a local variable");
  if (macro != Builtin::var_arg && !out.unit.procedures.definitions()[out.procedure()]->is_variadic) {
    throw SourceError(call.position, quoted(call.name) + " is used in a procedure without '...'");
  }
  if (macro == Builtin::var_end) return {};

  std::vector<ir::Assignment> assignments = out.spill(Reads::locals);
  if (macro == Builtin::var_start) {
    assignments.push_back({list.variable, out.unit.system.term(out.body.parameters.back())});
  } else {
    const Value next = out.read(list, variable.position);
    assignments.push_back({out.unit.result, out.load(next, call.position)});
    assignments.push_back({list.variable, out.terms.add(next.base, word_bytes)});
  }
  out.advance({.assignments = std::move(assignments)});
  return call_result(out);
}

}  // namespace brainscan::frontends::cstar

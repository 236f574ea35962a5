#include "frontends/cstar/lowering/expressions.hpp"

#include <algorithm>

#include "frontends/cstar/lowering/calls.hpp"
#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {

using ir::Op;
using ir::Term;
using Kind = Instruction::Kind;

void Expressions::lower(const Instruction& instruction) {
  Unit& unit = out_.unit;
  const ir::Position position = instruction.position;
  switch (instruction.kind) {
    case Kind::number: return push_integer(unit.constant(instruction.number), Reads::temporaries, position);
    case Kind::string:
      return push({unit.memory.literal(unit.program.strings[instruction.number]), pointer_type}, position);
    case Kind::struct_size:
      return push_integer(unit.constant(types_.stride(instruction.type, position)), Reads::temporaries, position);
    case Kind::variable:
      // The macros for variadics take the variable itself.
      if (!calls_.empty() && calls_.back().callee.builtin >= Builtin::var_start) return;
      return push(out_.read(out_.find(instruction.name, position), position), position);
    case Kind::dereference: return dereference(position);
    case Kind::subscript: return subscript(position);
    case Kind::member: return member(instruction);
    case Kind::binary:
      return instruction.op >= Operator::logical_and ? end_right_operand(instruction) : binary(instruction);
    case Kind::short_circuit: return begin_right_operand(instruction);
    case Kind::begin_call: return begin_call(instruction);
    case Kind::argument: floor_ = out_.stack.size(); return;
    case Kind::call: return end_call(instruction);
    default: return unary(instruction);
  }
}

void Expressions::need_registers(std::size_t extra, ir::Position position) const {
  constexpr std::size_t registers = 7;
  if (out_.stack.size() - floor_ + extra > registers) {
    note_extension(out_.unit.source.strict, position, "an expression that needs more than 7 registers");
  }
}

void Expressions::push(const Value& value, ir::Position position) {
  need_registers(1, position);
  out_.stack.push_back(value);
}

void Expressions::push_integer(Term term, Reads reads, ir::Position position) {
  push({{terms_.zext(term, ir::word_width)}, integer_type, reads}, position);
}

void Expressions::unary(const Instruction& instruction) {
  const Value operand = out_.pop();
  const ir::Position position = instruction.position;
  if (instruction.kind == Kind::cast) return push({operand, instruction.type, operand.reads}, position);
  if (instruction.kind == Kind::logical_not) {
    return push_integer(terms_.bit_not(out_.truth(operand)), operand.reads, position);
  }
  out_.unit.warnings.expect(integer_type, operand.type, position);
  const Term word = out_.word(operand);
  push_integer(instruction.kind == Kind::negate ? terms_.neg(word) : terms_.bit_not(word), operand.reads, position);
}

Type Expressions::pointee(const Value& address, ir::Position position) {
  out_.unit.warnings.expect(pointer_type, address.type, position);
  return types_.pointee(address.type, position);
}

void Expressions::dereference(ir::Position position) {
  Value address = out_.pop();
  const Type type = pointee(address, position);
  if (type.is_array()) return push({address, type, address.reads}, position);
  push({{out_.load(address, position)}, type, Reads::anything}, position);
}

void Expressions::subscript(ir::Position position) {
  Value index = out_.pop();
  Value array = out_.pop();
  if (!array.type.is_pointer()) std::swap(array, index);
  if (!array.type.is_pointer() || index.type.is_pointer()) {
    throw SourceError(position, "a subscript needs one pointer or array, and one integer");
  }
  push(displaced(array, index, false, position), position);
}

void Expressions::member(const Instruction& instruction) {
  Value& owner = out_.stack.back();
  const Types::Member& member = types_.member(owner.type, instruction.name, instruction.position);
  owner.offset = owner.offset ? terms_.add(owner.offset, member.offset) : out_.unit.constant(member.offset);
  owner.type = member.address_type;
}

Value Expressions::displaced(const Value& pointer, const Value& count, bool is_backwards, ir::Position position) {
  need_registers(3, position);
  const Term bytes = terms_.binary(Op::mul, out_.word(count), types_.stride(pointer.type, position));
  Value result = pointer;
  result.offset =
      terms_.binary(is_backwards ? Op::sub : Op::add, pointer.offset ? pointer.offset : out_.unit.constant(0), bytes);
  result.reads = std::max(pointer.reads, count.reads);
  return result;
}

void Expressions::add_or_subtract(const Instruction& instruction, const Value& left, const Value& right) {
  const ir::Position position = instruction.position;
  const bool subtracts = instruction.op == Operator::subtract;
  if (!right.type.is_pointer()) return push(displaced(left, right, subtracts, position), position);
  if (!subtracts && left.type.is_pointer()) throw SourceError(position, "two pointers cannot be added");
  if (!subtracts) return push(displaced(right, left, false, position), position);
  if (!left.type.is_pointer()) throw SourceError(position, "a pointer cannot be subtracted from an integer");
  const Term minuend = out_.word(left);
  const Term bytes = terms_.sub(minuend, out_.word(right));
  const ir::Word stride = std::max<ir::Word>(types_.stride(left.type, position), 1);
  push_integer(terms_.binary(Op::udiv, bytes, stride), std::max(left.reads, right.reads), position);
}

Term Expressions::arithmetic(const Instruction& instruction, Term left, Term right) {
  if (instruction.op == Operator::divide || instruction.op == Operator::remainder) {
    out_.check(ir::kinds::division_by_zero, instruction.position, {terms_.eq(right, 0)});
  }
  // As the hardware does.
  const auto shift = [&](Op op) { return terms_.binary(op, left, terms_.binary(Op::bit_and, right, 63)); };
  switch (instruction.op) {
    case Operator::multiply: return terms_.mul(left, right);
    case Operator::divide: return terms_.binary(Op::udiv, left, right);
    case Operator::remainder: return terms_.binary(Op::urem, left, right);
    case Operator::add: return terms_.add(left, right);
    case Operator::subtract: return terms_.sub(left, right);
    case Operator::shift_left: return shift(Op::shl);
    case Operator::shift_right: return shift(Op::lshr);
    case Operator::bit_and: return terms_.bit_and(left, right);
    case Operator::bit_xor: return terms_.bit_xor(left, right);
    case Operator::bit_or: return terms_.bit_or(left, right);
    case Operator::less: return terms_.ult(left, right);
    case Operator::greater: return terms_.ult(right, left);
    case Operator::less_or_equal: return terms_.ule(left, right);
    case Operator::greater_or_equal: return terms_.ule(right, left);
    case Operator::equal: return terms_.eq(left, right);
    default: return terms_.ne(left, right);
  }
}

void Expressions::binary(const Instruction& instruction) {
  const Value right = out_.pop();
  const Value left = out_.pop();
  if (instruction.op != Operator::add && instruction.op != Operator::subtract) {
    out_.unit.warnings.expect(left.type, right.type, instruction.position);
  } else if (left.type.is_pointer() || right.type.is_pointer()) {
    return add_or_subtract(instruction, left, right);
  }
  const Term left_word = out_.word(left);
  const Term result = arithmetic(instruction, left_word, out_.word(right));
  push_integer(result, std::max(left.reads, right.reads), instruction.position);
  if (instruction.op < Operator::less) out_.stack.back().type = left.type;
}

void Expressions::begin_right_operand(const Instruction& instruction) {
  const bool is_and = instruction.op == Operator::logical_and;
  const Term left = out_.truth(out_.stack.back());
  const Term goes_on = is_and ? left : terms_.bit_not(left);
  if (instruction.number == 0) {
    short_circuits_.push_back({.outer_guard = out_.guard});
    out_.guard = terms_.bit_and(out_.guard, goes_on);
    return;
  }
  // Both ways must leave the waiting operands in the same temporaries, so none may be left to spill on one of them.
  out_.pop();
  std::vector<ir::Assignment> spilled = out_.spill(Reads::locals);
  const ShortCircuit branch{.join = out_.new_location(), .result = out_.new_temporary()};
  ir::Edge skip{.guard = terms_.bit_not(goes_on), .assignments = spilled, .target = branch.join};
  skip.assignments.push_back({branch.result, out_.unit.constant(is_and ? 0 : 1)});
  out_.add_edge(std::move(skip));
  out_.advance({.guard = goes_on, .assignments = std::move(spilled)});
  short_circuits_.push_back(branch);
}

void Expressions::end_right_operand(const Instruction& instruction) {
  const ShortCircuit open = short_circuits_.back();
  short_circuits_.pop_back();
  const Value right = out_.pop();
  const Term right_truth = out_.truth(right);
  if (open.join == ir::no_id) {
    out_.guard = open.outer_guard;
    const Value left = out_.pop();
    const Op op = instruction.op == Operator::logical_and ? Op::bit_and : Op::bit_or;
    const Term result = terms_.binary(op, out_.truth(left), right_truth);
    return push_integer(result, std::max(left.reads, right.reads), instruction.position);
  }
  out_.add_edge({.assignments = {{open.result, terms_.zext(right_truth, ir::word_width)}}, .target = open.join});
  out_.enter(open.join);
  push_integer(out_.unit.system.term(open.result), Reads::temporaries, instruction.position);
}

void Expressions::begin_call(const Instruction& instruction) {
  const Callee callee = out_.unit.procedures.callee(instruction.name, instruction.position);
  // The code goes on at least to the `call`, so the test stops within it.
  const Instruction* const argument = &instruction + 1;
  if (callee.builtin >= Builtin::var_start &&
      (argument[0].kind != Kind::variable || argument[1].kind != Kind::argument || argument[2].kind != Kind::call)) {
    throw SourceError(instruction.position, quoted(instruction.name) + " takes the name of a local variable");
  }
  calls_.push_back({callee, out_.stack.size(), floor_});
  floor_ = out_.stack.size();
}

void Expressions::end_call(const Instruction& instruction) {
  const OpenCall call = calls_.back();
  calls_.pop_back();
  floor_ = call.outer_floor;
  Value result;
  if (call.callee.builtin >= Builtin::var_start) {
    result = expand_macro(out_, call.callee.builtin, instruction, (&instruction)[-2]);
  } else {
    result = lower_call(out_, call.callee, out_.stack.size() - call.outer_operands, instruction);
  }
  result.type = call.callee.result;
  if (result.type.is_void()) result = {{out_.unit.constant(0)}, void_type};
  push(result, instruction.position);
}

}  // namespace brainscan::frontends::cstar

#include "checkers/stepper/native/x86_operators.hpp"

#ifdef __x86_64__

namespace brainscan::checkers {

using ir::Op;
using ir::Word;
using Xbyak::Reg64;

void X86Operators::make_plan(const Code& code, std::span<const Instruction> instructions, std::size_t host_registers) {
  for (; known_constants_ < code.constants().size(); ++known_constants_) {
    const Code::Constant& constant = code.constants()[known_constants_];
    if (!constant.term) constants_[constant.destination] = constant.word;
  }
  plan_ = {code, instructions, host_registers};
}

void X86Operators::operate(const Instruction& instruction, const Reg64& result) {
  const auto op = static_cast<Op>(instruction.opcode);
  if (op >= Op::udiv && op <= Op::srem) return divide(op, instruction, result);
  if (op >= Op::shl && op <= Op::ashr) return shift(op, instruction, result);
  if (is_comparison(op)) return compare(op, instruction, result);
  load(result, instruction.a);
  const Register b = instruction.b;
  switch (op) {
    case Op::bit_and: return with_immediate_or_operand(b, [&](const auto& other) { and_(result, other); });
    case Op::concat: shl(result, instruction.width - instruction.operand_width); [[fallthrough]];
    case Op::bit_or: return with_immediate_or_operand(b, [&](const auto& other) { or_(result, other); });
    case Op::bit_xor: return with_immediate_or_operand(b, [&](const auto& other) { xor_(result, other); });
    case Op::add: with_immediate_or_operand(b, [&](const auto& other) { add(result, other); }); break;
    case Op::sub: with_immediate_or_operand(b, [&](const auto& other) { sub(result, other); }); break;
    case Op::mul: with_operand(b, [&](const Xbyak::Operand& other) { imul(result, other); }); break;
    case Op::bit_not: not_(result); break;
    case Op::slice:
      if (instruction.low_bit != 0) shr(result, instruction.low_bit);
      break;
    case Op::sext: extend_sign(result, instruction.operand_width); break;
    case Op::ite:
      test(result, result);
      load(result, b);
      return with_operand(instruction.c, [&](const Xbyak::Operand& other) { cmovz(result, other); });
    default: return;
  }
  cut(result, instruction.width);
}

/// The processor traps on a division by 0, and can on one by -1.
void X86Operators::divide(Op op, const Instruction& instruction, const Reg64& result) {
  const bool is_signed = op == Op::sdiv || op == Op::srem;
  load(rcx, instruction.b);
  if (is_signed) extend_sign(rcx, instruction.width);
  lea(rdx, ptr[rcx + 1]);
  cmp(rdx, 1);
  jbe(hand_back(), T_NEAR);
  load(rax, instruction.a);
  if (is_signed) extend_sign(rax, instruction.width);
  is_signed ? cqo() : xor_(edx, edx);
  is_signed ? idiv(rcx) : div(rcx);
  mov(result, op == Op::udiv || op == Op::sdiv ? rax : rdx);
  if (is_signed) cut(result, instruction.width);
}

void X86Operators::shift(Op op, const Instruction& instruction, const Reg64& result) {
  const auto shift_by = [&](const auto& amount) {
    load(result, instruction.a);
    if (op == Op::ashr) extend_sign(result, instruction.width);
    op == Op::shl ? shl(result, amount) : op == Op::lshr ? shr(result, amount) : sar(result, amount);
    if (op != Op::lshr) cut(result, instruction.width);
  };
  if (const auto amount = constant(instruction.b); amount && *amount < instruction.width)
    return shift_by(static_cast<int>(*amount));
  load(rcx, instruction.b);
  cmp(rcx, instruction.width);
  jae(hand_back(), T_NEAR);
  shift_by(cl);
}

void X86Operators::compare(Op op, const Instruction& instruction, const Reg64& result) {
  if (op == Op::slt) {
    load(rax, instruction.a);
    load(rcx, instruction.b);
    for (const Reg64& side : {rax, rcx}) shl(side, static_cast<int>(ir::word_width - instruction.operand_width));
    cmp(rax, rcx);
  } else {
    compare_unsigned(instruction);
  }
  op == Op::eq ? sete(al) : op == Op::ult ? setb(al) : setl(al);
  movzx(result.cvt32(), al);
}

void X86Operators::compare_unsigned(const Instruction& instruction) {
  const Reg64 left = in_register(instruction.a, rax);
  with_immediate_or_operand(instruction.b, [&](const auto& right) { cmp(left, right); });
}

void X86Operators::cut(const Reg64& word, ir::Width width) {
  if (width <= 32) {
    and_(word.cvt32(), static_cast<std::uint32_t>(ir::all_ones(width)));
  } else if (width < ir::word_width) {
    shl(word, static_cast<int>(ir::word_width - width));
    shr(word, static_cast<int>(ir::word_width - width));
  }
}

void X86Operators::extend_sign(const Reg64& word, ir::Width width) {
  if (width == ir::word_width) return;
  shl(word, static_cast<int>(ir::word_width - width));
  sar(word, static_cast<int>(ir::word_width - width));
}

std::optional<Word> X86Operators::constant(Register some) const {
  const auto found = constants_.find(some);
  return found == constants_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<Reg64> X86Operators::host_of(Register some) const {
  const auto host = plan_.host_of(some);
  return host ? std::optional{hosts[*host]} : std::nullopt;
}

void X86Operators::load(const Reg64& destination, Register source) {
  if (const auto word = constant(source)) return mov(destination, *word);
  if (host_of(source) != destination) with_operand(source, [&](const auto& operand) { mov(destination, operand); });
}

Reg64 X86Operators::in_register(Register source, const Reg64& spare) {
  const Reg64 place = host_of(source).value_or(spare);
  load(place, source);
  return place;
}

}  // namespace brainscan::checkers

#endif

#include "frontends/riscu/instruction.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>
#include <vector>

namespace brainscan::frontends::riscu {
namespace {

std::uint32_t extract(std::uint32_t bits, unsigned low, unsigned count) { return (bits >> low) & ir::all_ones(count); }

std::uint32_t place(ir::Word value, unsigned low, unsigned count) { return (value & ir::all_ones(count)) << low; }

Register extract(std::uint32_t bits, RegisterField field) { return field.base + extract(bits, field.low, field.bits); }

std::uint32_t place(Register number, RegisterField field) { return place(number - field.base, field.low, field.bits); }

std::int64_t extract(std::uint32_t bits, const ImmediateField& field) {
  std::uint32_t value = 0;
  for (const ImmediatePiece piece : field.pieces) value |= extract(bits, piece.low, piece.bits) << piece.to;
  return field.is_signed ? ir::as_signed(value, std::bit_width(field.supplied_bits())) : value;
}

std::uint32_t place(std::int64_t immediate, const ImmediateField& field) {
  std::uint32_t bits = 0;
  for (const ImmediatePiece piece : field.pieces) bits |= place(immediate >> piece.to, piece.low, piece.bits);
  return bits;
}

/// For each opcode, the bits that are no operand's.
std::vector<std::uint32_t> fixed_bits() {
  std::vector<std::uint32_t> masks;
  for (const Opcode& opcode : all_opcodes()) {
    const Format& format = *opcode.format;
    std::uint32_t operands = place(-1, format.immediate);
    for (const RegisterField field : {format.rd, format.rs1, format.rs2}) operands |= place(-1, field.low, field.bits);
    masks.push_back(ir::all_ones(8 * opcode.size()) & ~operands);
  }
  return masks;
}

bool is_reserved(const Instruction& instruction, ir::Width width) {
  const Format& format = *instruction.opcode->format;
  const ir::Op op = instruction.opcode->meaning.op;
  const bool shifts = op == ir::Op::shl || op == ir::Op::lshr || op == ir::Op::ashr;
  return (shifts && instruction.immediate >= width) || (format.rd.excludes_zero && instruction.rd == 0) ||
         (format.rs1.excludes_zero && instruction.rs1 == 0) || (format.rs2.excludes_zero && instruction.rs2 == 0) ||
         (format.immediate.excludes_zero && instruction.immediate == 0);
}

bool agree_on(char operand, const Instruction& a, const Instruction& b) {
  switch (operand) {
    case 'd': return a.rd == b.rd;
    case 's': return a.rs1 == b.rs1;
    case 't': return a.rs2 == b.rs2;
    case 'm': return a.rs1 == b.rs1 && a.immediate == b.immediate;
    default: return a.immediate == b.immediate;
  }
}

std::string text_of(char operand, const Instruction& instruction, std::uint32_t pc, ir::Width width) {
  switch (operand) {
    case 'd': return std::string(register_name(instruction.rd));
    case 's': return std::string(register_name(instruction.rs1));
    case 't': return std::string(register_name(instruction.rs2));
    case 'm': return fmt::format("{}({})", instruction.immediate, register_name(instruction.rs1));
    case 'u': return fmt::format("{:#x}", extract(instruction.immediate, 12, 20));
    case 'p': return fmt::format("{:#x}", (pc + instruction.immediate) & ir::all_ones(width));
    default: return std::to_string(instruction.immediate);
  }
}

}  // namespace

Instruction decode(std::uint32_t bits, ir::Width width) {
  static const std::vector<std::uint32_t> masks = fixed_bits();
  const std::span<const Opcode> opcodes = all_opcodes();
  for (std::size_t row = 0; row < opcodes.size(); ++row) {
    const Opcode& opcode = opcodes[row];
    if ((bits & masks[row]) != opcode.pattern || !opcode.exists_at(width)) continue;
    const Format& format = *opcode.format;
    const Instruction instruction{&opcode, extract(bits, format.rd), extract(bits, format.rs1),
                                  extract(bits, format.rs2), extract(bits, format.immediate)};
    if (!is_reserved(instruction, width)) return instruction;
  }
  return {};
}

std::optional<std::uint32_t> encode(const Instruction& instruction, ir::Width width) {
  const Format& format = *instruction.opcode->format;
  std::uint32_t bits = instruction.opcode->pattern | place(instruction.immediate, format.immediate);
  for (const char operand : format.operands) {
    if (operand == 'd') bits |= place(instruction.rd, format.rd);
    if (operand == 's' || operand == 'm') bits |= place(instruction.rs1, format.rs1);
    if (operand == 't') bits |= place(instruction.rs2, format.rs2);
  }
  // Reading the bits back applies every rule on ranges, alignment and reserved encodings.
  const Instruction decoded = decode(bits, width);
  if (decoded.opcode != instruction.opcode) return std::nullopt;
  for (const char operand : format.operands) {
    if (!agree_on(operand, instruction, decoded)) return std::nullopt;
  }
  return bits;
}

std::string disassemble(const Instruction& instruction, std::uint32_t pc, ir::Width width) {
  std::string text(instruction.opcode->name);
  char separator = ' ';
  for (const char operand : instruction.opcode->format->operands) {
    text += std::exchange(separator, ',') + text_of(operand, instruction, pc, width);
  }
  return text;
}

}  // namespace brainscan::frontends::riscu

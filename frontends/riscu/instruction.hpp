#pragma once

#include <optional>
#include <string>

#include "frontends/riscu/instruction_set.hpp"

namespace brainscan::frontends::riscu {

/// An opcode with its operands. A register that it does not use is `zero`.
struct Instruction {
  const Opcode* opcode = nullptr;  ///< Null for bits that are no instruction.
  Register rd = 0, rs1 = 0, rs2 = 0;
  std::int64_t immediate = 0;

  [[nodiscard]] Action action() const { return opcode != nullptr ? opcode->meaning.action : Action::trap; }
  /// Whether it is a branch or a jump to the address that `immediate` leads to.
  [[nodiscard]] bool has_target() const { return action() == Action::branch || action() == Action::jump; }
  [[nodiscard]] bool is_jump() const { return action() == Action::jump || action() == Action::jump_to_register; }
  /// Whether the instruction after it can be the next to run, other than by a return.
  [[nodiscard]] bool falls_through() const { return !is_jump() && action() != Action::trap; }

  friend bool operator==(const Instruction&, const Instruction&) = default;
};

/// The instruction that starts at the low end of `bits`.
[[nodiscard]] Instruction decode(std::uint32_t bits, ir::Width width);

/// Empty unless the opcode has an encoding for these operands. Implied registers need not be given.
[[nodiscard]] std::optional<std::uint32_t> encode(const Instruction& instruction, ir::Width width);

/// In the notation of selfie and of objdump without aliases. A target is written as its address.
[[nodiscard]] std::string disassemble(const Instruction& instruction, std::uint32_t pc, ir::Width width);

}  // namespace brainscan::frontends::riscu

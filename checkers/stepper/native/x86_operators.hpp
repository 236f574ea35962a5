#pragma once

#ifdef __x86_64__

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "checkers/stepper/native/native_plan.hpp"

namespace brainscan::checkers {

/// Writes the x86-64 code of the IR's operators. An operand is a constant, a temporary in one of `hosts`, or a word
/// in memory at `slots`. The code may change rax, rcx and rdx.
class X86Operators : public Xbyak::CodeGenerator {
 public:
  using Reg64 = Xbyak::Reg64;
  using CodeGenerator::CodeGenerator;

  /// Comes first for each location. Temporaries get the first `host_registers` of `hosts`.
  void make_plan(const Code& code, std::span<const Instruction> instructions, std::size_t host_registers);
  [[nodiscard]] const NativePlan& plan() const { return plan_; }

  void operate(const Instruction& instruction, const Reg64& result);
  /// Sets the flags from the operands a and b.
  void compare_unsigned(const Instruction& instruction);
  void cut(const Reg64& word, ir::Width width);

  /// Leaves the flags alone.
  void load(const Reg64& destination, Register source);
  /// Where the value is, which is `spare` if it had to be loaded.
  Reg64 in_register(Register source, const Reg64& spare);

  [[nodiscard]] std::optional<ir::Word> constant(Register some) const;
  [[nodiscard]] std::optional<Reg64> host_of(Register some) const;
  [[nodiscard]] Xbyak::Address slot(Register some) const { return qword[slots + std::size_t{some} * sizeof(ir::Word)]; }

  void with_operand(Register source, const auto& emit) {
    const auto host = host_of(source);
    host ? emit(*host) : emit(slot(source));
  }

  void with_immediate_or_operand(Register source, const auto& emit) {
    const auto word = constant(source);
    const bool fits = word && static_cast<std::int64_t>(*word) == static_cast<std::int32_t>(*word);
    fits ? emit(static_cast<std::uint32_t>(*word)) : with_operand(source, emit);
  }

  const Reg64 slots = rbx;
  const std::array<Reg64, 6> hosts{rsi, r8, r9, r10, r11, rdi};

 private:
  /// Where to jump, with the operands unchanged, for a case that is left to the stepper.
  virtual Xbyak::Label& hand_back() = 0;

  void divide(ir::Op op, const Instruction& instruction, const Reg64& result);
  void shift(ir::Op op, const Instruction& instruction, const Reg64& result);
  void compare(ir::Op op, const Instruction& instruction, const Reg64& result);
  void extend_sign(const Reg64& word, ir::Width width);

  NativePlan plan_;
  tsl::robin_map<Register, ir::Word> constants_;
  std::size_t known_constants_ = 0;
};

}  // namespace brainscan::checkers

#endif

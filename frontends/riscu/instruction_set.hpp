#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "ir/op.hpp"

// RV64IMC and RV32IMC as one table, after the RISC-V Instruction Set Manual, volume I. A row gives an instruction's
// name, bits, operands and meaning, so a new instruction is one more row in instruction_set.cpp.
namespace brainscan::frontends::riscu {

using Register = std::uint8_t;
inline constexpr Register register_count = 32;

namespace registers {
inline constexpr Register zero = 0, ra = 1, sp = 2, gp = 3, t1 = 6, s0 = 8;
inline constexpr Register a0 = 10, a1 = 11, a2 = 12, a3 = 13, a7 = 17;
}  // namespace registers

/// A register is `base` plus the `bits` bits from `low` up. With no bits, it is implied.
struct RegisterField {
  std::uint8_t low = 0, bits = 0;
  Register base = 0;
  bool excludes_zero = false;
};

/// `bits` bits from `low` up in the instruction are those from `to` up in the immediate.
struct ImmediatePiece {
  std::uint8_t low = 0, bits = 0, to = 0;
};

struct ImmediateField {
  std::array<ImmediatePiece, 8> pieces;
  bool is_signed = false;
  bool excludes_zero = false;

  /// The bits of the immediate that the pieces supply.
  [[nodiscard]] std::uint32_t supplied_bits() const;
};

/// Where an instruction keeps its operands, and how they are written.
struct Format {
  /// One letter for each operand: `d`, `s` and `t` are rd, rs1 and rs2; `i` is the immediate and `u` its upper 20 bits;
  /// `m` is `i(s)`; `p` is the address that the immediate leads to from the instruction.
  std::string_view operands;
  RegisterField rd, rs1, rs2;
  ImmediateField immediate;

  [[nodiscard]] constexpr bool has_immediate() const { return immediate.pieces[0].bits != 0; }
};

enum class Action : std::uint8_t {
  compute,        ///< rd = rs1 `op` the immediate, or rs2 if there is none.
  multiply_high,  ///< rd = the upper half of rs1 * rs2.
  add_to_pc,
  load,
  store,
  branch,  ///< If rs1 `op` rs2.
  jump,
  jump_to_register,
  system_call,
  nothing,
  trap,
};

struct Meaning {
  Action action = Action::trap;
  /// For a load: `sext` or `zext`.
  ir::Op op = ir::Op::add;
  /// The bits accessed, or those computed on before the sign is extended. 0 is a whole register.
  std::uint8_t bits = 0;
  /// A branch is taken if the comparison fails.
  bool is_negated = false;
  /// How many of a high multiplication's operands are signed, from the first.
  std::uint8_t signed_operands = 0;
};

enum class Subset : std::uint8_t { riscu, any, only_32, only_64 };

struct Opcode {
  std::string_view name;
  std::uint32_t pattern = 0;  ///< The encoding with zeros for all operands.
  const Format* format = nullptr;
  Meaning meaning;
  Subset subset = Subset::any;

  /// In bytes.
  [[nodiscard]] constexpr std::uint32_t size() const { return (pattern & 3U) == 3 ? 4 : 2; }
  [[nodiscard]] bool exists_at(ir::Width width) const;
  /// Whether it is one of selfie's fourteen. Those load and store whole words only.
  [[nodiscard]] bool is_riscu(ir::Width width) const;
};

/// Where two rows fit the same bits, the earlier one holds.
[[nodiscard]] std::span<const Opcode> all_opcodes();
/// Null if there is none.
[[nodiscard]] const Opcode* opcode_named(std::string_view name, ir::Width width);

/// By the names of the calling convention.
[[nodiscard]] std::string_view register_name(Register number);
/// Also takes `fp`, and `x0` to `x31`.
[[nodiscard]] std::optional<Register> register_named(std::string_view name);

}  // namespace brainscan::frontends::riscu

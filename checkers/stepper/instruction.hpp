#pragma once

#include <boost/container/static_vector.hpp>

#include "ir/system.hpp"

namespace brainscan::checkers {

/// An index into the stepper's registers. The first ones are the system's variables; constants and temporaries follow.
/// Arrays have registers of their own, again with the variables first.
using Register = std::uint32_t;

/// What an instruction does with its fields d, a, b and c. Codes up to `ir::Op::ite` are those operators, on words.
enum class Opcode : std::uint8_t {
  move = static_cast<std::uint8_t>(ir::Op::ite) + 1,  ///< d = a
  load,                                               ///< d = array c at a + b
  store,                                              ///< array c at a + b = d
  /// These compare a with b, and go to d if it holds and to c if not. If either has a shadow, they fall through.
  branch_eq,
  branch_ult,
  add_cost,  ///< steps += a * b
  go,        ///< steps += a, then arrive at location b, whose code is at d, by exit c
  transfer,  ///< The same for a call, a return or a computed jump, to the address in b.
  count,     ///< Increments the coverage counter a.
  // Native code leaves the rest to the stepper.
  site,    ///< Stops at site b, with its operands at c, unless a is false.
  effect,  ///< Stops for the effect of exit b, with its operands at c.
  fork,    ///< Stops with b guards at c, followed by where the edges' code starts.
  // The rest go through `execute_slowly`.
  wide,            ///< d = the term's operator on a, b and c, where a width exceeds 64
  uncached_load,   ///< As `load`.
  uncached_store,  ///< As `store`.
  copy_array,      ///< array d = array a
  choose_array,    ///< array d = a ? array b : array c
  fill_array,      ///< array d = a everywhere
  equal_arrays,    ///< d = (array a == array b)
};

struct Instruction {
  Opcode opcode = Opcode::move;
  /// Those of an `ir::Operation`. For `load` and `store`, `width` is that of the index.
  std::uint8_t width = 0, operand_width = 0, low_bit = 0;
  std::uint32_t d = 0, a = 0, b = 0, c = 0;
  ir::Term term;  ///< What it computes.
};

/// Whether the next instruction follows when no operand has a shadow.
[[nodiscard]] constexpr bool falls_through(Opcode opcode) {
  return opcode != Opcode::branch_eq && opcode != Opcode::branch_ult && opcode != Opcode::go &&
         opcode != Opcode::transfer;
}

/// The registers that an instruction up to `count` reads.
[[nodiscard]] inline boost::container::static_vector<Register, 3> sources_of(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::go:
    case Opcode::count: return {};
    case Opcode::move: return {instruction.a};
    case Opcode::transfer: return {instruction.b};
    case Opcode::store: return {instruction.a, instruction.b, instruction.d};
    default: break;
  }
  if (instruction.opcode == static_cast<Opcode>(ir::Op::ite)) return {instruction.a, instruction.b, instruction.c};
  return {instruction.a, instruction.b};
}

}  // namespace brainscan::checkers

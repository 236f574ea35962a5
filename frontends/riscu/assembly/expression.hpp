#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

/// In 64 bits, with the operators and the precedence of the GNU assembler, and with `%hi`, `%pcrel_lo` and the
/// like.
[[nodiscard]] ir::Word evaluate(Pass& pass, Operand expression);

/// The bytes that a string or a character stands for, without its quotes and escapes.
[[nodiscard]] std::string unquoted(const Pass& pass, Token literal);

/// `lui` and `addi` build a value from these two. The upper 20 bits allow for the sign of the lower 12.
[[nodiscard]] constexpr std::int64_t low_part(ir::Word value) { return ir::as_signed(value & ir::all_ones(12), 12); }
[[nodiscard]] constexpr ir::Word high_part(ir::Word value) {
  return ((value - low_part(value)) >> 12U) & ir::all_ones(20);
}

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/riscu/instruction_set.hpp"
#include "ir/terms.hpp"

namespace brainscan::frontends::riscu {

/// What a `compute` or `multiply_high` instruction leaves in its register.
[[nodiscard]] ir::Term result_of(ir::Terms& terms, const Meaning& meaning, ir::Term a, ir::Term b);

/// Whether such an instruction divides by zero when `b` is its second operand.
[[nodiscard]] ir::Term divides_by_zero(ir::Terms& terms, const Meaning& meaning, ir::Term b);

}  // namespace brainscan::frontends::riscu

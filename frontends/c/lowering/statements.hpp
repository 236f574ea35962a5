#pragma once

#include "frontends/c/lowering/emitter.hpp"

namespace brainscan::frontends::c {

[[nodiscard]] Body lower_procedure(Unit& unit, const Procedure& procedure);

/// Those of the innermost frame.
void lower_statements(Emitter& out, const std::vector<Statement>& statements);

/// Statements within an expression. Pushes their result.
void lower_block(Emitter& out, const Expression& block, bool is_used);

}  // namespace brainscan::frontends::c

#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

[[nodiscard]] bool switches_section(const Statement& statement);
/// Whether it is a directive for numbers, strings or empty space.
[[nodiscard]] bool makes_data(const Statement& statement);

/// For a statement whose name starts with a full stop.
void assemble_directive(Pass& pass, const Statement& statement);

}  // namespace brainscan::frontends::riscu

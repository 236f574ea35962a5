#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

/// For an instruction or a pseudo-instruction.
void assemble_instruction(Pass& pass, const Statement& statement);

/// Code that calls the label `main` with `argc` and `argv`, and exits with its result.
void assemble_call_of_main(Pass& pass, Token main);

}  // namespace brainscan::frontends::riscu

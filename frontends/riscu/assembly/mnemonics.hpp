#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

/// Whether an instruction or a pseudo-instruction has this name, which is in lower case.
[[nodiscard]] bool is_mnemonic(std::string_view name);

/// For the present statement, whose `name` is in lower case.
void assemble_instruction(Pass& pass, std::string_view name, Operand rest);

/// Code that calls the procedure at `main` with `argc` and `argv`, and exits with its result.
void assemble_call_of_main(Pass& pass, ir::Word main);

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/cstar/lowering/unit.hpp"

namespace brainscan::frontends::cstar {

/// Adds the locations and variables of a procedure that the system already names. Throws SourceError.
[[nodiscard]] Body lower_procedure(Unit& unit, ir::ProcedureId procedure);

}  // namespace brainscan::frontends::cstar

#pragma once

#include "frontends/cstar/syntax/program.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::cstar {

/// Resolves names, checks types and builds the system. Throws SourceError.
[[nodiscard]] ir::System lower(const Program& program, const Source& source, ir::Origin& origin);

}  // namespace brainscan::frontends::cstar

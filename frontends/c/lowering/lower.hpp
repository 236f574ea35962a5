#pragma once

#include "frontends/c/tree/program.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::c {

/// Throws SourceError.
[[nodiscard]] ir::System lower(const Program& program, const Source& source, ir::Origin& origin);

}  // namespace brainscan::frontends::c

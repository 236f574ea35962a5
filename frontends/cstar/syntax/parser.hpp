#pragma once

#include "frontends/cstar/syntax/program.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::cstar {

/// The source's files as one program, which refers to their text. Throws SourceError.
[[nodiscard]] Program parse(const Source& source);

}  // namespace brainscan::frontends::cstar

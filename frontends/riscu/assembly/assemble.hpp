#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

/// Assembles and links the files. Throws SourceError.
[[nodiscard]] Assembled assemble(Files& files, Target target);

}  // namespace brainscan::frontends::riscu

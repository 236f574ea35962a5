#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

struct Reading {
  Assembled program;
  /// Nothing shows whether the program has 32 bits or 64. It has been assembled with 64.
  bool is_width_open = false;
};

/// Assembles the source for the machine and the width that the user gave, or else that the files show. Throws
/// SourceError, also where they could mean either of two machines.
[[nodiscard]] Reading read_assembly(const Source& source, ir::Origin& origin);

}  // namespace brainscan::frontends::riscu

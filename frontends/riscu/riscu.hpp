#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {

/// Selfie's RISC-U and the RV64IMC and RV32IMC that contain it, from ELF executables and from assembly.
extern const FrontEnd front_end;

/// Whether the program is assembly that could have 32 bits as well as the 64 that it was read with. A verdict on it
/// then only holds if the other reading, with `Source::bits` set, gets the same.
[[nodiscard]] bool is_width_open(const ir::Origin& origin);

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {

/// Selfie's RISC-U and the RV64IMC and RV32IMC that contain it, from ELF executables and from assembly.
extern const FrontEnd front_end;

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends::brainfuck {

extern const FrontEnd front_end;

}  // namespace brainscan::frontends::brainfuck

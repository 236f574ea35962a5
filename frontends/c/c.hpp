#pragma once

#include "frontends/front_end.hpp"

// C and C*: one grammar and one lowering, under two sets of type rules.
namespace brainscan::frontends::c {

extern const FrontEnd c_front_end;
extern const FrontEnd cstar_front_end;

}  // namespace brainscan::frontends::c

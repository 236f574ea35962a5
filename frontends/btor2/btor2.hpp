#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends::btor2 {

/// BTOR2 (Niemetz, Preiner, Wolf and Biere, 2018). A model becomes one location, whose one edge is the transition.
extern const FrontEnd front_end;

}  // namespace brainscan::frontends::btor2

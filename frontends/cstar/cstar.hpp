#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends::cstar {

/// Selfie's C*, with the extensions that its course assigns. docs/cstar.md describes the language.
extern const FrontEnd front_end;

}  // namespace brainscan::frontends::cstar

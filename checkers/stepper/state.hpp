#pragma once

#include "domains/state.hpp"

namespace brainscan::checkers {

using domains::State;

}  // namespace brainscan::checkers

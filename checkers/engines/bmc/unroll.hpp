#pragma once

#include <string>
#include <vector>

#include "ir/system.hpp"

namespace brainscan::checkers {

/// The formula that bounded model checking builds.
struct Unrolling {
  ir::Terms terms;
  ir::Term failure;                                      ///< Some check fails within the bound.
  std::vector<std::pair<ir::Term, std::string>> inputs;  ///< The leaves, and what they stand for.
};

[[nodiscard]] Unrolling unroll(const ir::System& system, ir::Step bound);

}  // namespace brainscan::checkers

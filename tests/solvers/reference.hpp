#pragma once

#include <vector>

#include "ir/terms.hpp"

namespace brainscan::tests {

/// Asks Z3 with its own theory of arrays, sharing no code with the back ends. Indexes must be narrow, because a `fill`
/// is written out to stay clear of Z3's constant arrays.
bool is_satisfiable_for_z3(const ir::Terms& terms, const std::vector<ir::Term>& conditions);

}  // namespace brainscan::tests

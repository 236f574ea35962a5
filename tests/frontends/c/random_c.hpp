#pragma once

#include <string>

namespace brainscan::tests {

/// A procedure `void run_SEED(void)` and what it needs, under names that no other seed uses. It has every integer type,
/// arrays, structs, pointers, the heap and all statements, prints its state, and may have any fault but for an
/// uninitialised read. Nothing depends on the order of evaluation, and every run ends.
[[nodiscard]] std::string random_c(unsigned seed);

}  // namespace brainscan::tests

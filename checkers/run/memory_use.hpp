#pragma once

#include <cstddef>

namespace brainscan::checkers {

/// The bytes of memory that this process holds now.
[[nodiscard]] std::size_t memory_in_use();

}  // namespace brainscan::checkers

#pragma once

#include <optional>
#include <vector>

#include "checkers/engines/intervals/rung.hpp"

namespace brainscan::checkers::intervals {

/// The searches to try, in the order in which they tend to answer soonest. A rung that needs a budget returns with a
/// larger one. With a `pinned` rung there is only that one, and one of its searches runs to a fixed point.
[[nodiscard]] std::vector<Rung> ladder(std::optional<unsigned> pinned, std::uint64_t most_work);

/// The search that finds a rung's invariants.
[[nodiscard]] Rung describing_rung(unsigned number, std::uint64_t most_work);

}  // namespace brainscan::checkers::intervals

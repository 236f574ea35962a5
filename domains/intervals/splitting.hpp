#pragma once

#include <functional>

#include "domains/intervals/arena.hpp"
#include "domains/intervals/facts.hpp"

namespace brainscan::domains {

enum class Split : std::uint8_t {
  contradictory,  ///< No choice of words for the leaves makes all facts true.
  satisfied,      ///< The facts have been narrowed until each choice does.
  undecided,
};

/// Halves the sets of the conditions and leaves that facts hang on, depth first, for about `work` units.
[[nodiscard]] Split split_leaves(Arena& arena, Facts& facts, std::uint64_t work,
                                 const std::function<bool()>& should_stop = {});

}  // namespace brainscan::domains

#pragma once

#include "domains/abstract/arena.hpp"
#include "domains/abstract/facts.hpp"

namespace brainscan::domains {

enum class Split : std::uint8_t {
  contradictory,  ///< No choice of words for the leaves makes all facts of a case true.
  satisfied,      ///< The last case has been narrowed until each choice does.
  undecided,
};

/// Halves the sets of the conditions and leaves that facts hang on, depth first, for about `work` units. `cases` is the
/// stack of those that are not refuted yet, so that a second call goes on where the first has stopped.
[[nodiscard]] Split split_leaves(Arena& arena, std::vector<Facts>& cases, std::uint64_t work);

}  // namespace brainscan::domains

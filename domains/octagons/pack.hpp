#pragma once

#include "domains/abstract/valuation.hpp"
#include "domains/octagons/octagon.hpp"

namespace brainscan::domains {

/// A word, read as an integer.
struct Quantity {
  ir::Term term;
  bool is_signed = false;

  friend auto operator<=>(Quantity, Quantity) = default;
};

/// A few quantities of a state, and what its last join has kept about each pair of them.
struct Pack {
  std::vector<Quantity> quantities;
  Octagon octagon;
};

/// A term of a join, and what it was in each of the two states.
struct PackCandidate {
  ir::Term joined;
  ir::Term old;
  ir::Term next;
  int rank = 0;  ///< The lowest go into the pack.
  bool prefers_sign = false;
};

/// Null if the sets of `in_joined`, which has no pack yet, say it all.
[[nodiscard]] std::shared_ptr<const Pack> join_packs(std::vector<PackCandidate> candidates, Valuation& in_old,
                                                     Valuation& in_next, Valuation& in_joined, bool widens);

/// Whether the octagon holds of `images`, one for each of the pack's quantities.
[[nodiscard]] bool holds_of(const Pack& pack, std::span<const ir::Term> images, Valuation& valuation);

}  // namespace brainscan::domains

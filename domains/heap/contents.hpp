#pragma once

#include <boost/container/flat_map.hpp>

#include "domains/intervals/interval_set.hpp"

namespace brainscan::domains {

/// Stands for blocks that one allocation site has made: the most recent, the only older one, or all of many older ones.
struct BlockName {
  enum class Age : std::uint8_t { recent, older, many };

  std::uint32_t site = 0;
  Age age = Age::recent;

  friend auto operator<=>(BlockName, BlockName) = default;
};

/// What a word may be: a plain number, or an address at some offset from a named block (a value set; Balakrishnan and
/// Reps, 2004). Unlike a term, it is related to no other word, so it can stand for many.
struct Contents {
  IntervalSet numbers;
  boost::container::flat_map<BlockName, IntervalSet> offsets;

  /// Forgets which blocks the addresses belong to.
  [[nodiscard]] IntervalSet words() const { return offsets.empty() ? numbers : IntervalSet::any(numbers.width()); }
  [[nodiscard]] bool covers(const Contents& other) const;
  void add(BlockName block, const IntervalSet& more);

  friend bool operator==(const Contents&, const Contents&) = default;
};

[[nodiscard]] Contents join(Contents a, const Contents& b);
[[nodiscard]] Contents widen(const Contents& old, const Contents& next);

}  // namespace brainscan::domains

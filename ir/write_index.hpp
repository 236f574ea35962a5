#pragma once

#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "ir/word.hpp"

namespace brainscan::ir {

struct Term;
class Terms;

/// Lets a read pass a long chain of writes, such as initialises a memory, in logarithmic time. Chains share their lower
/// parts and so form a tree. It is cut into strands without branches, whose indexes differ only by constants.
class WriteIndex {
 public:
  /// `write` or an array below it, such that no write in between is to the base of `write`'s index plus `offset`. It is
  /// the latest write to there if the strand has one. Writes are indexed when they are first asked about.
  [[nodiscard]] Term skip(const Terms& terms, Term write, Word offset);

 private:
  using Id = std::uint32_t;

  struct Strand {
    Id below = 0;  ///< The array that its first write goes to.
    Id last = 0;
  };

  void add(const Terms& terms, Term write);

  std::vector<Strand> strands_;
  std::vector<Id> strand_of_;                  ///< By term, from 1. It is 0 for a term that is not indexed.
  std::set<std::tuple<Id, Word, Id>> writes_;  ///< Strand, offset, write.
};

}  // namespace brainscan::ir

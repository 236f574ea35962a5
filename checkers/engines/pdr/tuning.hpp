#pragma once

#include "ir/word.hpp"

namespace brainscan::checkers {

inline constexpr struct PdrTuning {
  /// How many counterexamples to generalisation (CTGs) are excluded, for each wire to be dropped from a lemma.
  unsigned most_ctgs = 3;
  double activity_growth = 1.01;  ///< How much more a lemma counts than the one before it.
  /// A solver assigns every gate that any query has needed, so it pays to start afresh now and then.
  std::size_t queries_per_solver = 1000;
  /// Each element of a small array becomes a state.
  ir::Width widest_small_index = 8;
  std::size_t most_bits_in_small_array = 2048;
  std::size_t most_cells = 4096;
} pdr_tuning;

}  // namespace brainscan::checkers

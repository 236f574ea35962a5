#pragma once

#include <cstdint>

namespace brainscan::domains {

/// Where abstract states trade precision for time. No proof depends on these values.
struct Limits {
  /// A deeper term becomes a leaf, which is what lets evaluation recurse.
  static constexpr unsigned deepest_term = 160;
  /// The terms that one assumption may narrow. Shared parts can give a term exponentially many paths to its leaves.
  static constexpr int most_narrowings = 256;
  /// The thresholds of one term. Each may cost a round of its loop.
  static constexpr std::size_t most_thresholds = 12;
  /// The widenings of one state that use thresholds, and those that keep relations.
  static constexpr unsigned widenings_with_thresholds = 12;
  static constexpr unsigned widenings_with_relations = 20;
  /// Elimination takes time for each slot and each row.
  static constexpr std::size_t most_related_slots = 1024;
  static constexpr std::size_t most_equality_rows = 32;
  /// Any odd number divides every word, but equalities with larger factors are accidents.
  static constexpr std::int64_t greatest_factor = 4096;
  /// The quantities that an octagon relates. A join takes time for each pair.
  static constexpr std::size_t most_in_a_pack = 12;
  /// Of those, the elements of blocks, which mostly hold data and not indexes.
  static constexpr std::size_t most_elements_in_a_pack = 3;
  /// The cases of an address that are told apart. Shared parts can give it exponentially many.
  static constexpr std::size_t most_pointer_cases = 256;
  /// A term is tabulated over a leaf with at most a byte's words, unless it has too many parts.
  static constexpr std::uint64_t most_table_rows = 256;
  static constexpr std::size_t most_table_columns = 4096;
  /// Up to this number of indexes, a load is a choice among elements, and loses nothing.
  static constexpr std::uint64_t most_exact_loads = 256;
  /// Up to this number, each element that a store may hit keeps a set of its own.
  static constexpr std::uint64_t most_separate_stores = 512;
  /// Each access to an array's summary looks at all its segments.
  static constexpr std::size_t most_segments = 16;
  /// A shorter tape is stored like any array, and a longer one is too slow to splice.
  static constexpr std::uint64_t longest_folded_tape = 4096;
};

}  // namespace brainscan::domains

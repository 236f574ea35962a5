#pragma once

#include "ir/terms.hpp"

// An address is a block's number in the upper 28 bits and a place in that block's range below. A block starts in the
// middle of its range, so that a pointer just outside it still names it. Block 0 holds the null pointer, block 1 is
// empty, and the read-only ones come next.
namespace brainscan::frontends::c {

inline constexpr ir::Width range_bits = 36;
inline constexpr ir::Width block_bits = ir::word_width - range_bits;
inline constexpr ir::Word middle_of_range = ir::Word{1} << (range_bits - 1);
inline constexpr ir::Word largest_block = middle_of_range - 1;
/// In the number of a block whose contents start unassigned. Any other starts as zeros.
inline constexpr ir::Word unassigned_tag = ir::sign_bit(block_bits);

[[nodiscard]] constexpr ir::Word start_of(ir::Word block) { return (block << range_bits) + middle_of_range; }

/// What a pointer remembers of where it came from, since its word alone may point anywhere. "No term" is 0.
struct Provenance {
  /// How far it has moved from its own block's range, in whole ranges.
  ir::Term drift;
  /// If not 0, it points into a row or a member of so many bytes, of which `behind` lie before it.
  ir::Term extent, behind;

  [[nodiscard]] std::array<ir::Term*, 3> parts() { return {&drift, &extent, &behind}; }
};

/// A word, kept as a sum while it is the result of pointer arithmetic. An access is checked against the block that
/// `base` points into, so no offset, however large, gets into another block, and an unknown index leaves the block
/// known.
struct Address {
  enum class Start : std::uint8_t { unknown, zeros, unassigned, read_only };

  ir::Term base;
  ir::Term offset;          ///< In bytes. "No term" is 0.
  ir::Word block_size = 0;  ///< If not 0, `base` is the start of a live block of this many bytes.
  Start start = Start::unknown;
  Provenance provenance;   ///< Of `base`.
  ir::Term is_stray;       ///< An index on the way here was outside its array. "No term" is false.
  bool is_inside = false;  ///< Unless it is stray, it is a part of a named object.

  [[nodiscard]] ir::Term word(ir::Terms& terms) const { return offset ? terms.add(base, offset) : base; }
};

}  // namespace brainscan::frontends::c

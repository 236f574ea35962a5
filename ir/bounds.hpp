#pragma once

#include "ir/op.hpp"

namespace brainscan::ir {

/// What is known of a bit-vector of up to 64 bits on its face: it is `start + offset`, wrapping around, for an offset
/// up to `span` whose lowest `aligned_bits` are zero. So `x - 1` for a byte x keeps its 256 values.
struct Bounds {
  Word start = 0;
  Word span = 0;
  std::uint8_t aligned_bits = 0;  ///< 64 if `span` is 0.
  std::uint8_t width = 0;

  [[nodiscard]] static Bounds any(Width width);
  [[nodiscard]] static Bounds exactly(Word word, Width width);
  [[nodiscard]] static Bounds between(Word least, Word greatest, Width width);

  [[nodiscard]] bool wraps() const { return span > all_ones(width) - start; }
  [[nodiscard]] Word least() const { return wraps() ? 0 : start; }
  [[nodiscard]] Word greatest() const { return wraps() ? all_ones(width) : start + span; }
  /// How many of the lowest bits are zero in every value.
  [[nodiscard]] unsigned trailing_zeros() const;
  [[nodiscard]] bool contains(Word word) const {
    const Word offset = (word - start) & all_ones(width);
    return offset <= span && (offset & all_ones(aligned_bits)) == 0;
  }
};

[[nodiscard]] Bounds join(const Bounds& a, const Bounds& b);

/// Holds the result of `operation` for all operands within `a`, `b` and `c`.
[[nodiscard]] Bounds apply(const Operation& operation, const Bounds& a, const Bounds& b, const Bounds& c);

}  // namespace brainscan::ir

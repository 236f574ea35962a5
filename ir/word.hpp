#pragma once

#include <cstdint>
#include <string>

namespace brainscan::ir {

/// A bit-vector of up to 64 bits. The bits above its width are zero.
using Word = std::uint64_t;
using Width = std::uint32_t;

/// A bit-vector of any width, as the digits '0' and '1' with the most significant first.
using Bits = std::string;

inline constexpr Width word_width = 64;

/// A number of steps. Counts saturate at `most_steps`, which leaves room to add two of them.
using Step = std::uint64_t;
inline constexpr Step most_steps = Step{1} << 62U;

[[nodiscard]] constexpr Word all_ones(Width width) { return width >= word_width ? ~Word{0} : (Word{1} << width) - 1; }

[[nodiscard]] constexpr Word sign_bit(Width width) { return Word{1} << (width - 1); }

[[nodiscard]] constexpr std::int64_t as_signed(Word word, Width width) {
  return static_cast<std::int64_t>((word ^ sign_bit(width)) - sign_bit(width));
}

/// The word that gives 1 when multiplied by `odd`, at every width. Each Newton step doubles the correct bits.
[[nodiscard]] constexpr Word inverse_of_odd(Word odd) {
  Word inverse = odd;
  for (int round = 0; round < 5; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

[[nodiscard]] inline Bits to_bits(Word word, Width width) {
  Bits bits(width, '0');
  for (Width bit = 0; bit < width && bit < word_width; ++bit) {
    if (((word >> bit) & 1U) != 0) bits[width - 1 - bit] = '1';
  }
  return bits;
}

/// The lowest 64 bits.
[[nodiscard]] inline Word to_word(const Bits& bits) {
  Word word = 0;
  for (const char digit : bits) word = (word << 1U) | (digit == '1' ? 1U : 0U);
  return word;
}

}  // namespace brainscan::ir

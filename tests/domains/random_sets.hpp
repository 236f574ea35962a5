#pragma once

#include <random>

#include "domains/intervals/interval_set.hpp"
#include "ir/op.hpp"

namespace brainscan::tests {

inline constexpr std::array<ir::Width, 8> widths{1, 4, 5, 8, 13, 32, 63, 64};

/// Each operator that takes a word of that width.
inline std::vector<ir::Operation> operations_on(ir::Width width, std::mt19937_64& random) {
  std::vector<ir::Operation> operations{{ir::Op::bit_not, width, width}};
  for (auto op = ir::Op::bit_and; ir::is_binary(op); op = static_cast<ir::Op>(static_cast<int>(op) + 1)) {
    operations.push_back({op, ir::is_comparison(op) ? 1 : width, width});
  }
  const auto low = static_cast<ir::Width>(random() % 2 == 0 ? 0 : random() % width);
  operations.push_back({ir::Op::slice, static_cast<ir::Width>(1 + random() % (width - low)), width, low});
  if (width == ir::word_width) return operations;
  const auto wider = static_cast<ir::Width>(width + 1 + random() % (ir::word_width - width));
  operations.insert(operations.end(), {{ir::Op::zext, wider, width}, {ir::Op::sext, wider, width}});
  if (2 * width <= ir::word_width) operations.push_back({ir::Op::concat, 2 * width, width});
  return operations;
}

/// The set of the words of 3 bits whose bits are set in `members`.
inline domains::IntervalSet tiny_set(unsigned members) {
  std::vector<ir::Word> words;
  for (ir::Word word = 0; word < 8; ++word) {
    if (((members >> word) & 1U) != 0) words.push_back(word);
  }
  return domains::IntervalSet::of_words(words, 3);
}

/// Mostly near 0, the sign bit or the greatest word, where arithmetic wraps.
inline ir::Word awkward_word(std::mt19937_64& random, ir::Width width) {
  const ir::Word near = random() % 9 - 4;
  switch (random() % 5) {
    case 0: return near & ir::all_ones(width);
    case 1: return (ir::sign_bit(width) + near) & ir::all_ones(width);
    case 2: return ((ir::Word{1} << (random() % width)) + near / 4) & ir::all_ones(width);
    case 3: return random() % 70 & ir::all_ones(width);
    default: return random() & ir::all_ones(width);
  }
}

/// One to three progressions, short or long.
inline domains::IntervalSet random_set(std::mt19937_64& random, ir::Width width) {
  domains::IntervalSet::Progressions parts;
  const ir::Word stride = random() % 2 == 0 ? 1 : random() % 2 == 0 ? random() % 12 + 1 : awkward_word(random, width);
  for (auto count = random() % 4 == 0 ? 1 + random() % 3 : 1; count > 0; --count) {
    const ir::Word first = awkward_word(random, width);
    const ir::Word span = random() % 4 == 0 ? 0 : awkward_word(random, width);
    parts.push_back({first, first + std::min(span, ir::all_ones(width) - first), stride});
  }
  return domains::IntervalSet::of(parts, width);
}

/// All members of a small set. Of a large one, those at the ends of its ranges and a few others.
inline std::vector<ir::Word> sample(std::mt19937_64& random, const domains::IntervalSet& set) {
  if (set.size() <= 32) return set.words();
  std::vector<ir::Word> words;
  const domains::IntervalSet::Ranges ranges = set.ranges();
  for (int round = 0; round < 3; ++round) {
    const auto& range = ranges[round == 0 ? 0 : round == 1 ? ranges.size() - 1 : random() % ranges.size()];
    const ir::Word steps = (range.greatest - range.least) / set.stride();
    for (const ir::Word step :
         {ir::Word{0}, ir::Word{1}, steps / 2, random() % std::max<ir::Word>(steps, 1), steps - 1, steps}) {
      words.push_back(range.least + std::min(step, steps) * set.stride());
    }
  }
  return words;
}

inline std::string to_text(const domains::IntervalSet& set) {
  std::string text = std::to_string(set.width()) + " bits, stride " + std::to_string(set.stride()) + ":";
  for (const auto& [least, greatest] : set.ranges())
    text += " [" + std::to_string(least) + "," + std::to_string(greatest) + "]";
  return text;
}

}  // namespace brainscan::tests

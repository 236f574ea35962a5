// Every operation on interval sets against brute force: on all sets of 3-bit words, and on random sets up to 64 bits.

#include <boost/test/unit_test.hpp>

#include "domains/intervals/arithmetic.hpp"
#include "tests/intervals/random_sets.hpp"

namespace brainscan::tests {
namespace {

using domains::IntervalSet;
using ir::Op;
using ir::Operation;
using ir::Width;
using ir::Word;

constexpr std::array widths{Width{1}, Width{4}, Width{5}, Width{8}, Width{13}, Width{32}, Width{63}, Width{64}};

std::vector<Operation> operations_on(Width width, std::mt19937_64& random) {
  std::vector<Operation> operations{{Op::bit_not, width, width}};
  for (auto op = Op::bit_and; ir::is_binary(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
    operations.push_back({op, ir::is_comparison(op) ? 1 : width, width});
  }
  const auto low = static_cast<Width>(random() % 2 == 0 ? 0 : random() % width);
  operations.push_back({Op::slice, static_cast<Width>(1 + random() % (width - low)), width, low});
  if (width == ir::word_width) return operations;
  const auto wider = static_cast<Width>(width + 1 + random() % (ir::word_width - width));
  operations.insert(operations.end(), {{Op::zext, wider, width}, {Op::sext, wider, width}});
  if (2 * width <= ir::word_width) operations.push_back({Op::concat, 2 * width, width});
  return operations;
}

bool is_normal(const IntervalSet& set) {
  return set.is_empty() ||
         (set.greatest() <= ir::all_ones(set.width()) && IntervalSet::of(set.progressions(), set.width()) == set);
}

/// Forwards, and backwards from `wanted`.
void check_operation(const Operation& operation, const IntervalSet& a, const IntervalSet& b, const IntervalSet& wanted,
                     std::span<const Word> xs, std::span<const Word> ys) {
  const IntervalSet result = apply(operation, a, b);
  const domains::OperandSets narrowed = narrow_operands(operation, wanted, a, b);
  bool is_sound =
      is_normal(result) && is_normal(narrowed.a) && is_normal(narrowed.b) && result.width() == operation.width;
  for (const Word x : xs) {
    for (const Word y : ys) {
      const Word z = ir::apply(operation, x, y, 0);
      is_sound =
          is_sound && result.contains(z) && (!wanted.contains(z) || (narrowed.a.contains(x) && narrowed.b.contains(y)));
    }
  }
  if (is_sound) return;
  BOOST_FAIL(ir::name(operation.op) << " from bit " << operation.low_bit << " of " << to_text(a) << " and "
                                    << to_text(b) << " gives " << to_text(result) << "; from " << to_text(wanted)
                                    << " it gives " << to_text(narrowed.a) << " and " << to_text(narrowed.b));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(interval_sets)

BOOST_AUTO_TEST_CASE(the_lattice_is_exact_on_all_tiny_sets) {
  std::vector<IntervalSet> sets;
  for (unsigned members = 0; members < 256; ++members) sets.push_back(tiny_set(members));
  unsigned wrong = 0;
  for (unsigned x = 0; x < 256; ++x) {
    BOOST_TEST(sets[x].size() == std::popcount(x));
    for (Word word = 0; word < 8; ++word) {
      wrong += sets[x].contains(word) != (((x >> word) & 1U) != 0) || sets[x].without(word) != sets[x & ~(1U << word)]
                   ? 1
                   : 0;
      wrong += sets[x].clamped(word, 5) != sets[x & 0x3FU & (0xFFU << word)] ? 1 : 0;
    }
    for (unsigned y = 0; y < 256; ++y) {
      const bool is_right = join(sets[x], sets[y]) == sets[x | y] && meet(sets[x], sets[y]) == sets[x & y] &&
                            sets[x].covers(sets[y]) == ((y & ~x) == 0) &&
                            widen(sets[x], sets[y], {}).covers(sets[x | y]);
      wrong += is_right ? 0 : 1;
    }
  }
  BOOST_TEST(wrong == 0U);
}

BOOST_AUTO_TEST_CASE(operators_hold_every_result_on_tiny_sets) {
  std::mt19937_64 random(1);
  for (unsigned x = 1; x < 256; ++x) {
    for (unsigned y = 1 + x % 7; y < 256; y += 7) {
      const IntervalSet a = tiny_set(x);
      const IntervalSet b = tiny_set(y);
      for (const Operation& operation : operations_on(3, random)) {
        check_operation(operation, a, b, random_set(random, operation.width), a.words(), b.words());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(operators_hold_every_result_up_to_64_bits) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 8000; ++round) {
    const Width width = widths[random() % widths.size()];
    const IntervalSet a = random_set(random, width);
    const IntervalSet b = random_set(random, width);
    const std::vector<Word> xs = sample(random, a);
    const std::vector<Word> ys = sample(random, b);
    for (const Operation& operation : operations_on(width, random)) {
      // A random set would seldom hold any result.
      const Word hit = ir::apply(operation, xs[random() % xs.size()], ys[random() % ys.size()], 0);
      IntervalSet wanted = IntervalSet::exactly(hit, operation.width);
      if (random() % 2 == 0) wanted = join(wanted, random_set(random, operation.width));
      check_operation(operation, a, b, wanted, xs, ys);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_lattice_loses_no_word_up_to_64_bits) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 20000; ++round) {
    const Width width = widths[random() % widths.size()];
    const IntervalSet a = random_set(random, width);
    const IntervalSet b = random_set(random, width);
    const IntervalSet either = join(a, b);
    const IntervalSet both = meet(a, b);
    const IntervalSet wider = widen(a, b, std::array{awkward_word(random, width)});
    bool is_sound = is_normal(either) && is_normal(both) && is_normal(wider) && either.covers(a) && either.covers(b) &&
                    wider.covers(either) && a.coarsened(1).covers(a);
    for (const Word x : sample(random, a)) {
      is_sound =
          is_sound && either.contains(x) && wider.contains(x) && (b.contains(x) ? both.contains(x) : !b.covers(a));
    }
    if (!is_sound) BOOST_FAIL(to_text(a) << " and " << to_text(b));
  }
}

BOOST_AUTO_TEST_CASE(widening_ends) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 200; ++round) {
    const IntervalSet step = random_set(random, 64);
    const Op op = std::array{Op::add, Op::sub, Op::mul, Op::bit_xor}[random() % 4];
    const std::array thresholds{awkward_word(random, 64), awkward_word(random, 64)};
    IntervalSet set = random_set(random, 64);
    int widenings = 0;
    for (; !set.covers(apply(op, set, step)) && widenings < 100; ++widenings)
      set = widen(set, apply(op, set, step), thresholds);
    BOOST_TEST(widenings < 100);
  }
}

BOOST_AUTO_TEST_CASE(what_proofs_need_is_kept) {
  const IntervalSet byte = IntervalSet::between(0, 255, 64);
  const auto word = [](Word value) { return IntervalSet::exactly(value, 64); };
  BOOST_TEST(!shifted(byte.without(5), -Word{5}).contains(0));
  BOOST_TEST(apply(Op::add, apply(Op::mul, byte, word(6)), word(1)).stride() == 6U);
  BOOST_TEST(apply(Op::mul, IntervalSet::any(64), word(8)).stride() == 8U);
  BOOST_TEST((apply(Op::urem, IntervalSet::any(64), word(10)) == IntervalSet::between(0, 9, 64)));
  BOOST_TEST((widen(IntervalSet::between(0, 1, 64), word(2), std::array{Word{99}}) == IntervalSet::between(0, 99, 64)));
  BOOST_TEST(IntervalSet::any(64).size() == ~Word{0});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

// Every operation on interval sets against brute force: on all sets of 3-bit words, and on random sets up to 64 bits.

#include <boost/test/unit_test.hpp>

#include "domains/intervals/arithmetic.hpp"
#include "tests/domains/random_sets.hpp"

namespace brainscan::tests {
namespace {

using domains::IntervalSet;
using ir::Op;
using ir::Operation;
using ir::Width;
using ir::Word;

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

BOOST_AUTO_TEST_CASE(signed_ranges_stay_exact_at_every_width) {
  for (const Width width : {8U, 16U, 32U, 64U}) {
    BOOST_TEST_INFO_SCOPE(width << " bits");
    const auto range = [&](std::int64_t least, std::int64_t greatest) {
      return shifted(IntervalSet::between(0, static_cast<Word>(greatest - least), width), static_cast<Word>(least));
    };
    BOOST_TEST(range(-50, 60).covers(apply(Op::mul, range(-10, 5), range(-6, 5))));
    BOOST_TEST((apply(Op::sdiv, range(-100, 50), range(-5, -5)) == range(-10, 20)));
    BOOST_TEST((apply(Op::srem, range(-100, 50), range(3, 7)) == range(-6, 6)));
    BOOST_TEST((apply(Op::ashr, range(-100, 50), range(2, 2)) == range(-25, 12)));
    BOOST_TEST(range(-16, 15).covers(apply(Op::bit_xor, range(-9, 9), range(-3, 3))));
    const auto narrowed = [&](Op op, const IntervalSet& result, std::int64_t operand) {
      return narrow_operands({op, width, width}, result, range(-40, 40), range(operand, operand)).a;
    };
    BOOST_TEST((narrowed(Op::mul, range(-7, 10), 3) == range(-2, 3)));
    BOOST_TEST((narrowed(Op::sdiv, range(-1, 2), 10) == range(-19, 29)));
    BOOST_TEST((narrowed(Op::srem, range(-1, -1), 2) ==
                meet(range(-39, -1), IntervalSet::of({{1, ir::all_ones(width), 2}}, width))));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::tests

#include "ir/terms.hpp"

#include <boost/test/unit_test.hpp>
#include <random>

#include "ir/walk.hpp"

namespace {

using namespace brainscan::ir;

constexpr std::size_t lanes = 24;

/// A term beside the values that its unsimplified construction has under some assignments to the variables.
struct Sample {
  Term term;
  std::array<Word, lanes> values{};
};

class RandomTerms {
 public:
  RandomTerms(std::uint64_t seed, Width width) : random_(seed), width_(width) {
    for (const Width variable_width : {width, width, width, Width{1}, Width{1}, std::max(width / 2, Width{1})}) {
      const Word greatest = random_() % 3 == 0 ? std::max<Word>(word(variable_width), 1) : all_ones(variable_width);
      Sample sample{terms.variable(samples.size(), {variable_width}, greatest)};
      for (Word& value : sample.values) value = std::min(word(variable_width), greatest);
      samples.push_back(sample);
    }
  }

  void grow() {
    const auto op = random_() % 3 == 0 ? (random_() % 2 == 0 ? Op::add : Op::ite)
                                       : static_cast<Op>(random_() % (static_cast<unsigned>(Op::ite) + 1));
    const Sample a = op == Op::ite ? pick(1) : pick(random_() % 2 == 0 ? width_ : terms.width(recent().term));
    const Width width = terms.width(a.term);
    Operation operation{op, is_comparison(op) ? 1 : width, width};
    Sample b;
    Sample c;
    if (is_binary(op)) b = pick(width);
    if (op == Op::ite) {
      operation.width = random_() % 4 == 0 ? 1 : width_;
      b = pick(operation.width);
      c = pick(operation.width);
    } else if (op == Op::slice) {
      operation.low_bit = random_() % 2 == 0 ? 0 : random_() % width;
      operation.width = 1 + random_() % (width - operation.low_bit);
    } else if (op == Op::zext || op == Op::sext || op == Op::concat) {
      if (width >= width_) return;
      operation.width = width_;
      if (op == Op::concat) b = pick(width_ - width);
    }
    Sample result{terms.apply(operation, a.term, b.term, c.term)};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      result.values[lane] = apply(operation, a.values[lane], b.values[lane], c.values[lane]);
    }
    samples.push_back(result);
  }

  Terms terms;
  std::vector<Sample> samples;

 private:
  Word word(Width width) {
    const std::array<Word, 5> candidates{random_() % 4, -(random_() % 4), Word{1} << random_() % width,
                                         all_ones(random_() % width), random_()};
    return candidates[random_() % candidates.size()] & all_ones(width);
  }

  const Sample& recent() { return samples[samples.size() - 1 - random_() % std::min<std::size_t>(samples.size(), 8)]; }

  Sample pick(Width width) {
    for (int attempt = random_() % 4 == 0 ? 0 : 12; attempt > 0; --attempt) {
      const Sample& sample = attempt > 6 ? recent() : samples[random_() % samples.size()];
      if (terms.width(sample.term) == width && !terms.is_constant(sample.term)) return sample;
    }
    Sample constant;
    constant.values.fill(word(width));
    constant.term = terms.constant(constant.values[0], width);
    return constant;
  }

  std::mt19937_64 random_;
  Width width_;
};

/// The value of every term in the arena, with no simplifier involved.
std::vector<Word> evaluate_all(const RandomTerms& made, std::size_t lane) {
  std::vector<Word> values(made.terms.size());
  for (Term term{1}; term.id < values.size(); ++term.id) {
    const Node& node = made.terms[term];
    if (node.op == Op::variable) {
      values[term.id] = made.samples[node.value].values[lane];
    } else if (node.op == Op::constant) {
      values[term.id] = node.value;
    } else {
      values[term.id] =
          apply(made.terms.operation(term), values[node.args[0].id], values[node.args[1].id], values[node.args[2].id]);
    }
  }
  return values;
}

}  // namespace

BOOST_AUTO_TEST_CASE(simplified_terms_keep_their_values_and_their_bounds) {
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    RandomTerms made{seed, std::array<Width, 4>{3, 8, 32, 64}[seed % 4]};
    for (int count = 0; count < 60; ++count) made.grow();
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::vector<Word> values = evaluate_all(made, lane);
      for (const Sample& sample : made.samples) {
        if (values[sample.term.id] != sample.values[lane] ||
            !made.terms.bounds(sample.term).contains(sample.values[lane])) {
          BOOST_FAIL("seed " << seed << ", sample " << &sample - made.samples.data());
        }
      }
    }
    BOOST_REQUIRE(made.samples.size() > 6);
  }
}

BOOST_AUTO_TEST_CASE(operators_on_bits_agree_with_those_on_words) {
  constexpr Width width = 4;
  for (unsigned number = 0; number <= static_cast<unsigned>(Op::slt); ++number) {
    const auto op = static_cast<Op>(number);
    const Operation operation{op, is_comparison(op) ? 1 : width, width};
    for (Word a = 0; a <= all_ones(width); ++a) {
      for (Word b = 0; b <= all_ones(width); ++b) {
        BOOST_REQUIRE_EQUAL(to_word(apply(operation, to_bits(a, width), to_bits(b, width))), apply(op, a, b, width));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(substitution_handles_a_term_that_is_a_million_deep) {
  Terms terms;
  const Term x = terms.variable(0, {64});
  Term deep = x;
  Word expected = 3;
  for (int level = 0; level < 500'000; ++level) {
    deep = terms.bit_xor(terms.mul(deep, deep), x);
    expected = (expected * expected) ^ 3U;
  }
  Substitution substitute{terms};
  substitute.set(x, terms.constant(3, 64));
  BOOST_CHECK(terms.word(substitute(deep)) == expected);
}

BOOST_AUTO_TEST_CASE(constant_arrays_are_equal_once_writes_hide_their_backgrounds) {
  Terms terms;
  const Term ones = terms.fill(Terms::yes, 1);
  const Term half = terms.write(terms.fill(Terms::no, 1), Terms::no, Terms::yes);
  BOOST_CHECK(terms.eq(half, ones) == Terms::no);
  BOOST_CHECK(terms.eq(terms.write(half, Terms::yes, Terms::yes), ones) == Terms::yes);
}

BOOST_AUTO_TEST_CASE(chains_that_branch_keep_their_writes_apart) {
  constexpr Word indexes = 200;
  std::mt19937_64 random{2};
  Terms terms;
  // Two bases whose ranges are apart, so that every read can be answered.
  const std::array bases{terms.constant(0, 16), terms.add(terms.variable(0, {16}, 100), 1000)};
  const auto address = [&](Word index) { return terms.add(bases[index / indexes], index % indexes); };
  std::vector<std::pair<Term, std::vector<Word>>> versions{
      {terms.fill(terms.constant(0, 64), 16), std::vector<Word>(2 * indexes)}};
  for (Word element = 1, base = 0; element < 4000; ++element) {
    auto [array, expected] = random() % 60 == 0 ? versions[random() % versions.size()] : versions.back();
    if (random() % 90 == 0) base = 1 - base;
    const Word index = base * indexes + random() % indexes;
    expected[index] = element;
    versions.emplace_back(terms.write(array, address(index), terms.constant(element, 64)), expected);
    for (const std::size_t version : {versions.size() - 1, random() % versions.size()}) {
      const Word wanted = random() % (2 * indexes);
      BOOST_REQUIRE(terms.word(terms.read(versions[version].first, address(wanted))) ==
                    versions[version].second[wanted]);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_read_finds_the_latest_write_of_a_long_chain) {
  constexpr Word indexes = 700;
  std::mt19937_64 random{1};
  Terms terms;
  for (const Term base : {terms.constant(0, 16), terms.variable(0, {16})}) {
    Term array = terms.fill(terms.constant(0, 64), 16);
    std::vector<Word> expected(indexes);
    for (Word element = 1, index = 0; element < 3000; ++element) {
      // Ascending runs of many lengths, with gaps.
      index = random() % 100 == 0 ? random() % indexes : (index + random() % 3) % indexes;
      array = terms.write(array, terms.add(base, index), terms.constant(element, 64));
      expected[index] = element;
      for (const Word wanted : {random() % indexes, index / 2, index}) {
        BOOST_REQUIRE(terms.word(terms.read(array, terms.add(base, wanted))) == expected[wanted]);
      }
    }
  }
}

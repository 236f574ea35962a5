#include "checkers/engines/guess/arithmetic_guesses.hpp"

#include <algorithm>
#include <numeric>

#include "checkers/engines/guess/conditions.hpp"
#include "checkers/engines/guess/tuning.hpp"

namespace brainscan::checkers {
namespace {

using ir::Op;
using ir::Term;

/// A product of three words and a factor fits, with room for sums.
constexpr ir::Width integer_width = 224;

/// If it wraps, that only makes for a bad guess.
std::int64_t value_at(const std::vector<std::int64_t>& point, const std::vector<Addend>& sum) {
  ir::Word value = 0;
  for (const auto& [factor, coordinates] : sum) {
    auto product = static_cast<ir::Word>(factor);
    for (const std::size_t at : coordinates) product *= static_cast<ir::Word>(point[at]);
    value += product;
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace

Term ArithmeticGuesser::integer(std::size_t word) {
  const TransitionRelation::State& state = samples_.words[word];
  return terms_.apply({has_sign(system_, state) ? Op::sext : Op::zext, integer_width}, state.meaning);
}

Term ArithmeticGuesser::value_of(const std::vector<Addend>& sum) {
  return polynomial(terms_, sum, integer_width, [&](std::size_t word) { return integer(word); });
}

void ArithmeticGuesser::guess_in_phase(Term phase, Term guess) {
  samples_.guesses.insert(terms_.bit_or(terms_.bit_not(phase), guess));
}

void ArithmeticGuesser::guess_orders(const std::set<std::int64_t>& constants) {
  const std::span compared = std::span{samples_.words}.first(words(guess_tuning.most_states_compared));
  for (const TransitionRelation::State& state : compared) {
    const Op less = has_sign(system_, state) ? Op::slt : Op::ult;
    const ir::Width width = terms_.width(state.meaning);
    std::vector<Term> others;
    for (const std::int64_t constant : constants) {
      const auto word = static_cast<ir::Word>(constant);
      if (ir::as_signed(word & ir::all_ones(width), width) == constant) others.push_back(terms_.constant(word, width));
    }
    for (const TransitionRelation::State& other : compared) {
      const Op extension = has_sign(system_, other) ? Op::sext : Op::zext;
      if (terms_.width(other.meaning) <= width) others.push_back(terms_.apply({extension, width}, other.meaning));
    }
    for (const Term other : others) {
      for (const Term order : {terms_.binary(less, state.meaning, other), terms_.binary(less, other, state.meaning)})
        samples_.guesses.insert({order, terms_.bit_not(order)});
    }
  }
  samples_.guesses.erase(ir::Terms::yes);
}

void ArithmeticGuesser::fit_equations(std::size_t highest_degree) {
  if (samples_.points.size() < guess_tuning.least_points) return;
  for (const std::vector<Addend>& sum : vanishing_polynomials(samples_.points, highest_degree)) {
    if (sum.size() <= guess_tuning.most_addends) samples_.guesses.insert(terms_.eq(value_of(sum), 0));
  }
}

void ArithmeticGuesser::fit_products() {
  fit_equations(guess_tuning.highest_integer_degree);
  for (std::size_t word = 0; word < samples_.words.size(); ++word) {
    const ir::Width width = terms_.width(samples_.words[word].term);
    if (!has_sign(system_, samples_.words[word]) || width < 32) continue;
    // A wide word mostly holds what has started in a narrow one.
    const std::int64_t limit = width == 32 ? 46340 : std::int64_t{1} << 31U;
    guess_limits(word, {-limit, limit}, samples_.points, ir::Terms::yes);
  }
}

void ArithmeticGuesser::fit_product_bounds(std::size_t x, std::size_t y, std::size_t z) {
  if (z == x || z == y) return;
  if (x <= y) fit_bound({{-1, {x, y}}, {1, {z}}});
  // As for a quotient. It says nothing new if the product alone is enough.
  if (!is_never_negative({{1, {x, y}}, {-1, {z}}})) fit_bound({{1, {x, y}}, {1, {y}}, {-1, {z}}});
}

bool ArithmeticGuesser::is_never_negative(const std::vector<Addend>& sum) const {
  return std::ranges::all_of(samples_.points, [&](const auto& point) { return value_at(point, sum) >= 0; });
}

void ArithmeticGuesser::guess_at_least_zero(const std::vector<Addend>& sum) {
  if (is_never_negative(sum)) samples_.guesses.insert(terms_.bit_not(terms_.binary(Op::slt, value_of(sum), 0)));
}

void ArithmeticGuesser::fit_bound(std::vector<Addend> sum) {
  std::multiset<std::int64_t> values;
  for (const std::vector<std::int64_t>& point : samples_.points) values.insert(value_at(point, sum));
  const std::int64_t least = *values.begin();
  if (least < -2 || least > 2 || values.count(least) < 2 || least == *values.rbegin()) return;
  sum.push_back({-least, {}});
  // It would follow from simpler guesses if it held with less of some word.
  for (std::size_t at = 0; at + 1 < sum.size(); ++at) {
    std::vector<Addend> stronger = sum;
    if (stronger[at].factor-- > 0 && is_never_negative(stronger)) return;
  }
  guess_at_least_zero(sum);
}

void ArithmeticGuesser::fit_sums(std::size_t x, std::size_t y) {
  fit_remainder({{1, {x}}, {1, {y}}}, samples_.points, ir::Terms::yes);
  for (const std::int64_t factor : {2, 3, 4, 8}) {
    for (const auto& [small, large] : {std::pair{x, y}, {y, x}}) {
      fit_bound({{1, {large}}, {-factor, {small}}});
      if (factor < 4) fit_bound({{-1, {large}}, {factor, {small}}});
    }
  }
  // What one word gains, another may lose. The sum is then below its first value, which small runs do not show.
  const TransitionRelation::State& state = samples_.words[x];
  const ir::Width width = terms_.width(state.term);
  const bool may_overflow =
      has_sign(system_, state) && width == terms_.width(samples_.words[y].term) && width < ir::word_width;
  const auto greatest = static_cast<std::int64_t>(ir::sign_bit(width) - 1);
  if (may_overflow) guess_at_least_zero({{greatest, {}}, {-1, {x}}, {-1, {y}}});
  for (std::size_t z = 0; z < words(guess_tuning.most_states_in_sums); ++z) {
    if (z == x || z == y) continue;
    if (samples_.words.size() <= guess_tuning.most_states_in_products)
      fit_remainder({{1, {z}}, {-1, {x}}, {-1, {y}}}, samples_.points, ir::Terms::yes);
    for (const std::int64_t sign : {1, -1}) fit_bound({{sign, {z}}, {-sign, {x}}, {-sign, {y}}});
    if (may_overflow && samples_.words.size() <= guess_tuning.few_states)
      guess_at_least_zero({{greatest - 1, {}}, {1, {z}}, {-1, {x}}, {-1, {y}}});
  }
}

std::set<std::int64_t> ArithmeticGuesser::gains_of(std::size_t word) const {
  const TransitionRelation::State& state = samples_.words[word];
  std::set<std::int64_t> gains;
  for (const Term value : alternatives(terms_, state.next)) {
    if (terms_[value].op == Op::ite || value == state.term ||
        std::ranges::count(ir::leaves(terms_, {&value, 1}), state.term) == 0)
      continue;
    for (const std::int64_t gain : signed_ends(terms_.bounds(terms_.sub(value, state.term)))) gains.insert(gain);
  }
  return gains;
}

void ArithmeticGuesser::guess_rates(const std::set<std::int64_t>& constants) {
  constexpr std::int64_t large = std::int64_t{1} << 32U;
  std::vector<std::set<std::int64_t>> gains;
  for (std::size_t word = 0; word < words(guess_tuning.most_states_compared); ++word) gains.push_back(gains_of(word));
  for (std::size_t counter = 0; counter < gains.size(); ++counter) {
    for (std::size_t total = 0; total < gains.size() && gains[counter].contains(1); ++total) {
      if (gains[total].empty() || gains[total] == std::set<std::int64_t>{1} || total == counter) continue;
      std::set<std::int64_t> rates = constants;
      rates.insert(gains[total].begin(), gains[total].end());
      for (const std::int64_t rate : rates) {
        if (rate < -large || rate > large || std::abs(rate) <= 1) continue;
        const std::int64_t sign = rate > 0 ? 1 : -1;
        guess_at_least_zero({{sign * rate, {counter}}, {-sign, {total}}});
        // If the total gains at least that, the counter cannot outrun it, wherever the total has started.
        if (gains[total].contains(rate)) guess_at_least_zero({{large, {}}, {-sign * rate, {counter}}, {sign, {total}}});
      }
    }
  }
}

void ArithmeticGuesser::fit_table() {
  const auto is_argument = [](const TransitionRelation::State& word) { return word.slot.is_at_entry; };
  if (samples_.returns.size() > guess_tuning.most_table_rows || std::ranges::count_if(samples_.words, is_argument) != 1)
    return;
  for (const std::vector<std::int64_t>& row : samples_.returns) {
    Term arguments = ir::Terms::yes;
    Term results = ir::Terms::yes;
    for (std::size_t word = 0; word < row.size(); ++word) {
      Term& side = is_argument(samples_.words[word]) ? arguments : results;
      side = terms_.bit_and(side, terms_.eq(samples_.words[word].meaning, static_cast<ir::Word>(row[word])));
    }
    guess_in_phase(arguments, results);
  }
}

void ArithmeticGuesser::fit(const std::vector<Term>& conditions, const std::set<std::int64_t>& constants) {
  fit_table();
  guess_rates(constants);
  if (samples_.points.size() < guess_tuning.least_points) return;
  fit_equations(1);
  for (std::size_t word = 0; word < words(guess_tuning.most_states_in_sums); ++word) {
    for (std::size_t other = 0; other < word; ++other) fit_sums(word, other);
  }
  for (std::size_t word = 0; word < words(guess_tuning.most_states_compared); ++word) {
    fit_remainder({{1, {word}}}, samples_.points, ir::Terms::yes);
    for (std::size_t other = 0; other < word; ++other)
      fit_remainder({{1, {word}}, {-1, {other}}}, samples_.points, ir::Terms::yes);
  }
  for (const Term condition : conditions) {
    for (const Term phase : {condition, terms_.bit_not(condition)}) fit_phase(phase, points_where(phase));
  }
}

void ArithmeticGuesser::fit_remainder(std::vector<Addend> sum, const Points& points, Term phase) {
  const auto modulus_at = [&](const Points& some) {
    std::int64_t modulus = 0;
    for (const auto& point : some) modulus = std::gcd(modulus, value_at(point, sum) - value_at(*some.begin(), sum));
    return modulus;
  };
  const std::int64_t modulus = modulus_at(points);
  if (modulus < 2 || (phase != ir::Terms::yes && modulus == modulus_at(samples_.points))) return;
  sum.push_back({-value_at(*points.begin(), sum) % modulus, {}});
  const Term remainder = terms_.binary(Op::srem, value_of(sum), static_cast<ir::Word>(modulus));
  guess_in_phase(phase, terms_.eq(remainder, 0));
}

Points ArithmeticGuesser::points_where(Term condition) {
  Points within;
  for (const std::vector<std::int64_t>& point : samples_.points) {
    ir::Substitution evaluate(terms_);
    for (std::size_t at = 0; at < point.size(); ++at) {
      const TransitionRelation::State& word = samples_.words[at];
      evaluate.set(word.term, terms_.constant(static_cast<ir::Word>(point[at]) - word.offset, terms_.width(word.term)));
    }
    if (evaluate(condition) == ir::Terms::yes) within.insert(point);
  }
  return within;
}

void ArithmeticGuesser::fit_phase(Term condition, const Points& within) {
  // A word may be constant in a phase of which the runs show little, such as the end of a recursion.
  for (std::size_t word = 0; word < samples_.words.size() && !within.empty(); ++word) {
    const auto is_same = [&](const auto& point) { return point[word] == (*within.begin())[word]; };
    if (!std::ranges::all_of(within, is_same) || std::ranges::all_of(samples_.points, is_same)) continue;
    const Term is_constant = terms_.eq(samples_.words[word].meaning, static_cast<ir::Word>((*within.begin())[word]));
    guess_in_phase(condition, is_constant);
  }
  if (within.size() < guess_tuning.least_points) return;
  for (std::size_t x = 0; x < samples_.words.size() && samples_.words.size() <= guess_tuning.few_states; ++x) {
    for (std::size_t y = 0; y < samples_.words.size(); ++y) {
      const auto is_ordered = [&](const auto& point) { return point[x] <= point[y]; };
      if (std::ranges::all_of(within, is_ordered) && !std::ranges::all_of(samples_.points, is_ordered))
        guess_in_phase(condition, terms_.bit_not(terms_.binary(Op::slt, integer(y), integer(x))));
    }
  }
  for (const std::vector<Addend>& sum : vanishing_polynomials(within, 1)) {
    if (std::ranges::all_of(samples_.points, [&](const auto& point) { return value_at(point, sum) == 0; })) continue;
    // Words without a sign may wrap, and an equation between them then still holds at their width.
    const TransitionRelation::State& last = samples_.words[sum.back().coordinates.front()];
    const ir::Width width = has_sign(system_, last) ? integer_width : terms_.width(last.term);
    const Term value =
        polynomial(terms_, sum, width, [&](std::size_t word) { return terms_.resize(integer(word), width); });
    guess_in_phase(condition, terms_.eq(value, 0));
  }
  for (std::size_t word = 0; word < words(guess_tuning.most_states_compared); ++word)
    fit_remainder({{1, {word}}}, within, condition);
}

void ArithmeticGuesser::fit_power(std::vector<Addend> sum, std::size_t exponent, const Points& within, Term phase) {
  constexpr std::int64_t greatest_exponent = 40;
  std::set<std::pair<std::int64_t, std::int64_t>> rows;
  std::set<std::int64_t> powers;
  for (const std::vector<std::int64_t>& point : within) {
    if (point[exponent] < 0 || point[exponent] > greatest_exponent) return;
    rows.emplace(*powers.insert(std::int64_t{1} << point[exponent]).first, value_at(point, sum));
  }
  if (powers.size() < guess_tuning.least_powers) return;
  const ir::Width width = terms_.width(samples_.words[sum.front().coordinates.front()].term);
  const Term count = terms_.resize(samples_.words[exponent].meaning, width);
  const Term power = terms_.zext(terms_.binary(Op::shl, terms_.constant(1, width), count), integer_width);

  const auto [first, last] = std::pair{*rows.begin(), *rows.rbegin()};
  const std::int64_t factor = (last.second - first.second) / (last.first - first.first);
  const std::int64_t rest = first.second - factor * first.first;
  const auto fits = [&](const auto& row) { return row.second == factor * row.first + rest; };
  const auto is_below = [](const auto& row) { return row.second <= row.first; };
  if (factor > 0 && factor <= guess_tuning.greatest_factor && std::ranges::all_of(rows, fits)) {
    sum.push_back({-rest, {}});
    guess_in_phase(phase, terms_.eq(value_of(sum), terms_.binary(Op::mul, power, static_cast<ir::Word>(factor))));
  } else if (sum.size() == 1 && last.second > guess_tuning.greatest_factor && std::ranges::all_of(rows, is_below)) {
    guess_in_phase(phase, terms_.bit_not(terms_.binary(Op::slt, power, value_of(sum))));
  }
}

void ArithmeticGuesser::guess_limits(std::size_t word, const std::set<std::int64_t>& limits, const Points& within,
                                     Term phase) {
  for (const std::int64_t limit : limits) {
    const std::int64_t sign = limit < 0 ? -1 : 1;
    if (std::ranges::any_of(within, [&](const auto& point) { return sign * point[word] > sign * limit; })) continue;
    const TransitionRelation::State& state = samples_.words[word];
    const Op less = has_sign(system_, state) ? Op::slt : Op::ult;
    const Term bound = terms_.constant(static_cast<ir::Word>(limit), terms_.width(state.meaning));
    guess_in_phase(phase, terms_.bit_not(limit < 0 ? terms_.binary(less, state.meaning, bound)
                                                   : terms_.binary(less, bound, state.meaning)));
  }
}

void ArithmeticGuesser::guess_signs(const std::set<Term>& proved) {
  const auto has = [&](std::int64_t sign, std::size_t word) {
    const Term is_less = terms_.binary(Op::slt, samples_.words[word].meaning, sign > 0 ? 0 : 1);
    return sign > 0 ? terms_.bit_not(is_less) : is_less;
  };
  std::vector<std::size_t> doubtful;
  for (std::size_t word = 0; word < words(guess_tuning.most_states_compared); ++word) {
    if (has_sign(system_, samples_.words[word]) && !proved.contains(has(1, word))) doubtful.push_back(word);
  }
  std::vector<Term> equations;
  std::ranges::copy_if(samples_.guesses, std::back_inserter(equations), [&](Term guess) {
    return terms_[guess].op == Op::eq && terms_.width(terms_[guess].args[0]) == integer_width;
  });
  for (const std::size_t x : doubtful) {
    for (const Term equation : doubtful.size() <= guess_tuning.few_states ? equations : std::vector<Term>{}) {
      if (!proved.contains(equation) && is_never_negative({{1, {x}}})) guess_in_phase(has(1, x), equation);
    }
    for (const std::size_t y : doubtful) {
      for (const std::int64_t sign : {1, -1}) {
        const auto agrees = [&](const auto& point) { return sign * point[x] < 0 || sign * point[y] >= 0; };
        if (x != y && std::ranges::all_of(samples_.points, agrees)) guess_in_phase(has(sign, x), has(sign, y));
      }
    }
  }
}

void ArithmeticGuesser::guess_cases(std::size_t word, const std::vector<std::size_t>& others, const Points& points,
                                    const std::set<std::int64_t>& constants) {
  std::map<std::int64_t, Points> cases;
  for (const std::vector<std::int64_t>& point : points) cases[point[word]].insert(point);
  if (cases.size() < 2 || cases.size() > guess_tuning.most_cases) return;
  for (const auto& [value, within] : cases) {
    const Term phase = terms_.eq(samples_.words[word].meaning, static_cast<ir::Word>(value));
    fit_phase(phase, within);
    for (const std::size_t other : others) {
      if (other == word) continue;
      for (const std::size_t exponent : others) fit_power({{1, {other}}}, exponent, within, phase);
      // A return's equations mostly tell more than bounds would.
      if (!samples_.returns.empty()) continue;
      std::set<std::int64_t> limits;
      for (const std::int64_t constant : constants) {
        if (constant > 0) limits.insert({constant - 1, constant});
      }
      const ir::Width width = terms_.width(samples_.words[other].term);
      for (unsigned spare = 2; spare <= guess_tuning.most_spare_bits && spare < width; ++spare)
        limits.insert(std::int64_t{1} << (width - spare));
      guess_limits(other, limits, within, phase);
    }
  }
}

void ArithmeticGuesser::speculate(const std::set<std::int64_t>& constants) {
  if (samples_.points.size() < guess_tuning.least_points) return;
  Points points = samples_.points;
  // Differences of larger ones might not fit.
  std::ranges::copy_if(samples_.returns, std::inserter(points, points.end()), [](const auto& point) {
    return std::ranges::all_of(point, [](std::int64_t value) { return value > -(1LL << 48) && value < 1LL << 48; });
  });
  std::vector<std::size_t> distinct;
  for (std::size_t word = 0; word < words(guess_tuning.most_states_compared); ++word) {
    const auto is_original = [&](std::size_t other) {
      return std::ranges::all_of(points, [&](const auto& point) { return point[word] == point[other]; });
    };
    if (std::ranges::none_of(distinct, is_original)) distinct.push_back(word);
  }
  for (const std::size_t word : distinct) {
    for (const std::size_t other : distinct) {
      fit_power({{1, {word}}}, other, points, ir::Terms::yes);
      if (distinct.size() > guess_tuning.most_states_in_products) continue;
      for (const std::size_t third : distinct) {
        fit_power({{1, {word}}, {-1, {other}}}, third, points, ir::Terms::yes);
        fit_product_bounds(word, other, third);
      }
    }
    guess_cases(word, distinct, points, constants);
  }
}

}  // namespace brainscan::checkers

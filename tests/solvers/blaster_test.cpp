#include "solvers/gates/blaster.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "solvers/explain.hpp"
#include "solvers/gates/algebra.hpp"
#include "solvers/gates/arithmetic.hpp"
#include "solvers/gates/sat.hpp"
#include "tests/support/random_terms.hpp"

namespace brainscan::solvers {
namespace {

using ir::Op;
using ir::Term;
using ir::Width;
using ir::Word;

/// The value of every gate, for inputs taken from `next_input` in the order of their numbers.
class Evaluation {
 public:
  Evaluation(const Circuit& circuit, const std::function<bool()>& next_input) : values_(circuit.size()) {
    for (std::uint32_t id = 1; id < circuit.size(); ++id) {
      const auto [kind, in] = circuit[id];
      if (kind == Gate::Kind::input) values_[id] = next_input() ? 1 : 0;
      if (kind != Gate::Kind::input) compute(kind, of(in[0]), of(in[1]), of(in[2]), values_[id]);
    }
  }

  [[nodiscard]] unsigned of(Wire wire) const { return values_[wire.gate()] ^ (wire.code & 1U); }
  [[nodiscard]] ir::Bits of(const Bus& bus) const {
    ir::Bits bits;
    for (auto wire = bus.rbegin(); wire != bus.rend(); ++wire) bits += of(*wire) != 0 ? '1' : '0';
    return bits;
  }

 private:
  std::vector<unsigned> values_;
};

Evaluation evaluate(const Circuit& circuit, Word inputs) {
  return {circuit, [&] { return (std::exchange(inputs, inputs >> 1U) & 1U) != 0; }};
}

/// The lowest `free_bits` are inputs, and the others come from `rest`.
Bus operand(Circuit& circuit, Width width, Width free_bits, Word rest) {
  Bus bus = constant_bus(rest, width);
  for (Width bit = 0; bit < free_bits; ++bit) bus[bit] = circuit.input();
  return bus;
}

void check_operator(Op op, Width width, Width free_in_a, Width free_in_b, Word rest) {
  Circuit circuit;
  const Bus a = operand(circuit, width, free_in_a, rest);
  const Bus b = operand(circuit, width, free_in_b, rest);
  const Bus result = build(circuit, op, a, b);
  for (Word inputs = 0; inputs < Word{1} << (free_in_a + free_in_b); ++inputs) {
    const Evaluation values = evaluate(circuit, inputs);
    const Word x = ir::to_word(values.of(a));
    const Word y = ir::to_word(values.of(b));
    if (ir::to_word(values.of(result)) != ir::apply(op, x, y, width)) {
      BOOST_FAIL(ir::name(op) << " of " << x << " and " << y << " at width " << width);
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(blaster)

BOOST_AUTO_TEST_CASE(operators_agree_with_words_on_all_small_operands) {
  std::size_t checked = 0;
  for (auto op = Op::bit_and; ir::is_binary(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
    for (Width width = 1; width <= 5; ++width, ++checked) {
      for (Width a = 0; a <= width; ++a) {
        for (Width b = 0; b <= width; ++b) check_operator(op, width, a, b, 0);
      }
      for (Word constant = 0; constant <= ir::all_ones(width); ++constant) {
        check_operator(op, width, width, 0, constant);
        check_operator(op, width, 0, width, constant);
      }
    }
  }
  BOOST_TEST(checked == 16U * 5U);
}

BOOST_AUTO_TEST_CASE(random_terms_agree_with_constant_folding) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    ir::Terms terms;
    const std::vector<Width> widths =
        seed % 2 == 0 ? std::vector<Width>{1, 3, 8, 13} : std::vector<Width>{4, 8, 64, 70};
    const Term term = tests::RandomTerms(terms, seed, {widths, {}, seed % 8 != 1}).word(widths[seed / 2 % 4], 3);
    Circuit circuit;
    Blaster blaster(terms, circuit);
    const Bus bus = blaster.bus(term);
    std::mt19937 random(seed);
    for (unsigned density = 1; density <= 4; ++density) {
      const Evaluation values(circuit, [&] { return random() % 5 < density; });
      ir::Substitution fold(terms, terms, [&](Term leaf) { return terms.constant(values.of(blaster.bus(leaf))); });
      BOOST_TEST_REQUIRE(values.of(bus) == terms.bits(fold(term)), "seed " << seed);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_cancelled_difference_has_the_value_of_the_difference) {
  unsigned cancelled = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    ir::Terms terms;
    const auto condition = [&] {
      const Term flag = terms.variable(random() % 2, {1});
      return random() % 2 == 0 ? flag : terms.bit_not(flag);
    };
    std::vector<Term> made{terms.variable(2, {12}), terms.constant(seed, 12), terms.zext(condition(), 12)};
    while (made.size() < 9) {
      const Term a = made[random() % made.size()];
      const Term b = made[random() % made.size()];
      const std::array choices{terms.add(a, b), terms.sub(a, b), terms.mul(a, b), terms.bit_not(a),
                               terms.ite(condition(), a, b)};
      made.push_back(choices[random() % choices.size()]);
    }
    const auto summands = cancelled_difference(terms, made[7], made[8]);
    if (!summands) continue;
    ++cancelled;
    ir::Substitution fold(terms, terms, [&](Term leaf) { return terms.constant(random(), terms.width(leaf)); });
    Word sum = 0;
    for (const Summand& summand : *summands) {
      if (std::ranges::all_of(summand.conditions, [&](Term part) { return fold(part) == ir::Terms::yes; }))
        sum += summand.factor;
    }
    BOOST_TEST_REQUIRE((fold(terms.sub(made[7], made[8])) == terms.constant(sum, 12)), "seed " << seed);
  }
  BOOST_TEST(cancelled > 200U);
}

BOOST_AUTO_TEST_CASE(a_variable_takes_exactly_the_promised_values) {
  for (Word greatest = 1; greatest < 64; ++greatest) {
    ir::Terms terms;
    Circuit circuit;
    const Bus bus = Blaster(terms, circuit).bus(terms.variable(0, {64}, greatest));
    std::set<Word> seen;
    for (Word inputs = 0; inputs < 64; ++inputs) seen.insert(ir::to_word(evaluate(circuit, inputs).of(bus)));
    BOOST_TEST(seen.size() == greatest + 1);
    BOOST_TEST(*seen.rbegin() == greatest);
  }
}

BOOST_AUTO_TEST_CASE(bytes_in_wide_words_make_small_circuits) {
  ir::Terms terms;
  const Term a = terms.zext(terms.variable(0, {8}), 64);
  const Term b = terms.zext(terms.variable(1, {8}), 64);
  Circuit circuit;
  Blaster blaster(terms, circuit);
  blaster.bus(terms.mul(a, b));
  BOOST_TEST(circuit.size() < 220U);
  blaster.bus(terms.binary(Op::udiv, a, b));
  const std::uint32_t with_quotient = circuit.size();
  BOOST_TEST(with_quotient < 450U);
  blaster.bus(terms.binary(Op::urem, a, b));
  BOOST_TEST(circuit.size() == with_quotient);
}

BOOST_AUTO_TEST_CASE(clauses_force_each_gate_to_its_value) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    Circuit circuit;
    Bus wires{low, circuit.input(), circuit.input(), circuit.input(), circuit.input()};
    const auto pick = [&] {
      const Wire wire = wires[random() % wires.size()];
      return wire.negated_if(random() % 2 == 0);
    };
    while (wires.size() < 20) {
      const std::array in{pick(), pick(), pick()};
      const auto kind = static_cast<Gate::Kind>(2 + random() % 4);
      wires.push_back(circuit.make(kind, in[0], in[1], in[2]));
    }
    Sat sat(circuit, {});
    for (Word inputs = 0; inputs < 16; ++inputs) {
      const Evaluation values = evaluate(circuit, inputs);
      Bus assumed{wires[1], wires[2], wires[3], wires[4], wires.back()};
      for (Wire& wire : assumed) wire = wire.negated_if(values.of(wire) == 0);
      BOOST_TEST_REQUIRE((sat.solve(assumed) == Answer::satisfiable));
      assumed.back() = ~assumed.back();
      BOOST_TEST_REQUIRE((sat.solve(assumed) == Answer::unsatisfiable));
    }
  }
}

BOOST_AUTO_TEST_CASE(an_explanation_shows_gates_clauses_and_a_solution) {
  ir::Terms terms;
  const Term x = terms.variable(0, {2});
  const Term y = terms.variable(1, {2});
  const std::vector<std::pair<Term, std::string>> names{{x, "x"}, {y, "y"}};
  const Term sum = terms.add(terms.zext(x, 3), terms.zext(y, 3));
  const Explanation six = explain(terms, terms.eq(sum, 6), names);
  BOOST_TEST(six.gates.front() == "g1 = x0 xor y0");
  BOOST_TEST(six.clauses.front() == "y0 or x0 or not g1");
  BOOST_TEST(six.assignment.size() == 4 + six.gates.size());
  BOOST_TEST(six.values == (std::vector<std::string>{"x = 3", "y = 3"}), boost::test_tools::per_element());
  BOOST_TEST(!explain(terms, terms.eq(sum, 7), names).is_satisfiable);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::solvers

#include "solvers/gates/arithmetic.hpp"

#include <algorithm>

namespace brainscan::solvers {
namespace {

using ir::Op;

Bus inverted(Bus bus) {
  for (Wire& wire : bus) wire = ~wire;
  return bus;
}

/// The width without leading zeros.
std::size_t significant_width(const Bus& bus) {
  std::size_t width = bus.size();
  while (width > 0 && bus[width - 1] == low) --width;
  return width;
}

bool is_constant(const Bus& bus) { return std::ranges::all_of(bus, &Wire::is_constant); }

/// Adds `addend << shift` and a carry at that place to `sum`, by a ripple of full adders. Gives the carry out.
Wire accumulate(Circuit& circuit, Bus& sum, const Bus& addend, std::size_t shift, Wire carry) {
  circuit.poll(sum.size() / 16);
  for (std::size_t bit = shift; bit < sum.size(); ++bit) {
    const Wire a = sum[bit];
    const Wire b = addend[bit - shift];
    sum[bit] = circuit.parity(a, b, carry);
    carry = circuit.majority(a, b, carry);
  }
  return carry;
}

Bus negated_if(Circuit& circuit, Wire negate, Bus bus) {
  Wire is_above_lowest_one = low;
  for (Wire& wire : bus) {
    const Wire flip = circuit.both(negate, is_above_lowest_one);
    is_above_lowest_one = circuit.either(is_above_lowest_one, wire);
    wire = circuit.parity(wire, flip);
  }
  return bus;
}

/// A run of three or more ones in the factor costs one subtraction and one addition, as in Booth's method.
Bus multiply_by_constant(Circuit& circuit, const Bus& a, Bus factor) {
  Bus product(a.size(), low);
  std::vector<std::size_t> subtractions;
  for (std::size_t bit = 0; bit < factor.size(); ++bit) {
    std::size_t end = bit;
    while (end < factor.size() && factor[end] == high) ++end;
    if (end - bit >= 3) {
      subtractions.push_back(bit);
      if (end < factor.size()) factor[end] = high;
      bit = end - 1;
    } else if (end > bit) {
      accumulate(circuit, product, a, bit, low);
    }
  }
  for (const std::size_t bit : subtractions) accumulate(circuit, product, inverted(a), bit, high);
  return product;
}

Bus multiply(Circuit& circuit, Bus a, Bus b) {
  if (is_constant(b)) return multiply_by_constant(circuit, a, b);
  if (is_constant(a)) return multiply_by_constant(circuit, b, a);
  // One row for each bit of the narrower factor. The tie-break makes a * b and b * a the same gates.
  const auto zeros_a = std::ranges::count(a, low);
  const auto zeros_b = std::ranges::count(b, low);
  if (zeros_a > zeros_b || (zeros_a == zeros_b && a < b)) std::swap(a, b);
  Bus product(a.size(), low);
  Bus row(a.size());
  for (std::size_t shift = 0; shift < b.size(); ++shift) {
    if (b[shift] == low) continue;
    for (std::size_t bit = 0; bit + shift < a.size(); ++bit) row[bit] = circuit.both(a[bit], b[shift]);
    accumulate(circuit, product, row, shift, low);
  }
  return product;
}

struct Division {
  Bus quotient, remainder;
};

/// Long division, with a row for each significant bit of the dividend and no row wider than the divisor needs.
/// Structural hashing makes a quotient and a remainder of the same operands share it.
Division divide(Circuit& circuit, const Bus& dividend, const Bus& divisor) {
  const std::size_t divisor_width = significant_width(divisor);
  Bus has_bits_from(divisor_width + 2, low);
  for (std::size_t bit = divisor_width; bit-- > 0;) {
    has_bits_from[bit] = circuit.either(divisor[bit], has_bits_from[bit + 1]);
  }
  const Wire is_by_zero = ~has_bits_from[0];
  Bus subtrahend = inverted(divisor);
  subtrahend.push_back(high);

  Division result{Bus(dividend.size(), is_by_zero), {}};
  Bus& rest = result.remainder;
  for (std::size_t bit = significant_width(dividend); bit-- > 0;) {
    rest.insert(rest.begin(), dividend[bit]);
    Bus difference = rest;
    const Wire fits = circuit.both(accumulate(circuit, difference, subtrahend, 0, high), ~has_bits_from[rest.size()]);
    result.quotient[bit] = fits;
    // What is left is below the divisor.
    rest.resize(std::min(rest.size(), divisor_width));
    rest = choose(circuit, fits, difference, std::move(rest));
  }
  // Rows subtract nothing from a division by zero, but they drop its upper bits.
  rest.resize(dividend.size(), low);
  for (std::size_t bit = divisor_width; bit < rest.size(); ++bit) rest[bit] = circuit.both(is_by_zero, dividend[bit]);
  return result;
}

Bus divide_signed(Circuit& circuit, Op op, const Bus& a, const Bus& b) {
  const Division division = divide(circuit, negated_if(circuit, a.back(), a), negated_if(circuit, b.back(), b));
  return op == Op::sdiv ? negated_if(circuit, circuit.parity(a.back(), b.back()), division.quotient)
                        : negated_if(circuit, a.back(), division.remainder);
}

/// A barrel shifter.
Bus shift_right(Circuit& circuit, Bus bus, const Bus& amount, Wire filler) {
  Wire is_too_far = low;
  std::size_t distance = 1;
  for (const Wire bit : amount) {
    if (distance >= bus.size()) {
      is_too_far = circuit.either(is_too_far, bit);
      continue;
    }
    for (std::size_t at = 0; at < bus.size(); ++at) {
      bus[at] = circuit.choose(bit, at + distance < bus.size() ? bus[at + distance] : filler, bus[at]);
    }
    distance *= 2;
  }
  for (Wire& wire : bus) wire = circuit.choose(is_too_far, filler, wire);
  return bus;
}

Bus reversed(Bus bus) {
  std::ranges::reverse(bus);
  return bus;
}

template <class Combine>
Bus bitwise(Bus a, const Bus& b, const Combine& combine) {
  std::ranges::transform(a, b, a.begin(), combine);
  return a;
}

}  // namespace

Bus constant_bus(ir::Word word, std::size_t width) {
  Bus bus(width, low);
  for (std::size_t bit = 0; bit < width && word != 0; ++bit, word >>= 1U) bus[bit] = low.negated_if((word & 1U) != 0);
  return bus;
}

Bus choose(Circuit& circuit, Wire condition, const Bus& then, Bus otherwise) {
  return bitwise(std::move(otherwise), then, [&](Wire x, Wire y) { return circuit.choose(condition, y, x); });
}

Wire is_equal(Circuit& circuit, Bus a, const Bus& b) {
  return circuit.all(bitwise(std::move(a), b, [&](Wire x, Wire y) { return ~circuit.parity(x, y); }));
}

Wire is_less(Circuit& circuit, const Bus& a, const Bus& b) {
  Wire borrow = low;
  for (std::size_t bit = 0; bit < a.size(); ++bit) borrow = circuit.majority(~a[bit], b[bit], borrow);
  return borrow;
}

Bus build(Circuit& circuit, Op op, Bus a, Bus b) {
  switch (op) {
    case Op::bit_and: return bitwise(std::move(a), b, [&](Wire x, Wire y) { return circuit.both(x, y); });
    case Op::bit_or: return bitwise(std::move(a), b, [&](Wire x, Wire y) { return circuit.either(x, y); });
    case Op::bit_xor: return bitwise(std::move(a), b, [&](Wire x, Wire y) { return circuit.parity(x, y); });
    case Op::add: accumulate(circuit, a, b, 0, low); return a;
    case Op::sub: accumulate(circuit, a, inverted(std::move(b)), 0, high); return a;
    case Op::mul: return multiply(circuit, std::move(a), std::move(b));
    case Op::udiv: return divide(circuit, a, b).quotient;
    case Op::urem: return divide(circuit, a, b).remainder;
    case Op::sdiv:
    case Op::srem: return divide_signed(circuit, op, a, b);
    case Op::shl: return reversed(shift_right(circuit, reversed(std::move(a)), b, low));
    case Op::lshr: return shift_right(circuit, std::move(a), b, low);
    case Op::ashr: return shift_right(circuit, a, b, a.back());
    case Op::eq: return {is_equal(circuit, std::move(a), b)};
    case Op::slt: std::swap(a.back(), b.back()); [[fallthrough]];
    default: return {is_less(circuit, a, b)};
  }
}

}  // namespace brainscan::solvers

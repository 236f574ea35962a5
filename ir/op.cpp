#include "ir/op.hpp"

#include <array>
#include <boost/multiprecision/cpp_int.hpp>

namespace brainscan::ir {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Integer unsigned_value(const Bits& bits) {
  Integer value;
  for (std::size_t bit = bits.size(); bit-- > 0;) {
    if (bits[bits.size() - 1 - bit] == '1') bit_set(value, static_cast<unsigned>(bit));
  }
  return value;
}

Integer signed_value(const Bits& bits) {
  // Set, not shifted: gcc 14 wrongly warns of an overflow within Boost's shift.
  Integer modulus = 0;
  if (bits.front() == '1') bit_set(modulus, static_cast<unsigned>(bits.size()));
  return unsigned_value(bits) - modulus;
}

/// Two's complement, cut to `width`.
Bits wrapped(const Integer& value, Width width) {
  const bool is_negative = value < 0;
  const Integer pattern = is_negative ? -value - 1 : value;
  Bits bits(width, '0');
  for (Width bit = 0; bit < width; ++bit) {
    if (bit_test(pattern, bit) != is_negative) bits[width - 1 - bit] = '1';
  }
  return bits;
}

Bits shifted(Op op, const Bits& bits, const Integer& amount) {
  const std::size_t count = amount < bits.size() ? amount.convert_to<std::size_t>() : bits.size();
  if (op == Op::shl) return bits.substr(count) + Bits(count, '0');
  return Bits(count, op == Op::ashr ? bits.front() : '0') + bits.substr(0, bits.size() - count);
}

Integer arithmetic(Op op, const Bits& a, const Bits& b) {
  const Integer x = unsigned_value(a);
  const Integer y = unsigned_value(b);
  switch (op) {
    case Op::bit_and: return x & y;
    case Op::bit_or: return x | y;
    case Op::bit_xor: return x ^ y;
    case Op::bit_not: return -x - 1;
    case Op::add: return x + y;
    case Op::sub: return x - y;
    case Op::mul: return x * y;
    case Op::udiv: return y == 0 ? Integer{-1} : x / y;
    case Op::urem: return y == 0 ? x : x % y;
    case Op::sdiv: return y == 0 ? Integer{a.front() == '1' ? 1 : -1} : signed_value(a) / signed_value(b);
    case Op::srem: return y == 0 ? x : signed_value(a) % signed_value(b);
    case Op::eq: return x == y ? 1 : 0;
    case Op::ult: return x < y ? 1 : 0;
    default: return signed_value(a) < signed_value(b) ? 1 : 0;
  }
}

}  // namespace

std::string_view name(Op op) {
  static constexpr std::array<std::string_view, static_cast<std::size_t>(Op::variable) + 1> names{
      "and", "or",  "xor",    "add", "sub",   "mul",  "udiv", "urem", "sdiv", "srem",  "sll",  "srl",   "sra",  "eq",
      "ult", "slt", "concat", "not", "slice", "uext", "sext", "ite",  "read", "write", "fill", "const", "state"};
  return names[static_cast<std::size_t>(op)];
}

Bits apply(const Operation& operation, const Bits& a, const Bits& b) {
  switch (operation.op) {
    case Op::concat: return a + b;
    case Op::slice: return a.substr(a.size() - operation.low_bit - operation.width, operation.width);
    case Op::zext: return Bits(operation.width - a.size(), '0') + a;
    case Op::sext: return Bits(operation.width - a.size(), a.front()) + a;
    case Op::shl:
    case Op::lshr:
    case Op::ashr: return shifted(operation.op, a, unsigned_value(b));
    default: return wrapped(arithmetic(operation.op, a, b), operation.width);
  }
}

}  // namespace brainscan::ir

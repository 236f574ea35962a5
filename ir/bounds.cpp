#include "ir/bounds.hpp"

#include <algorithm>
#include <bit>

namespace brainscan::ir {
namespace {

/// Spans are computed without wrapping, so that a range that goes all the way round is noticed.
__extension__ using Span = unsigned __int128;

Bounds make(Word start, Span span, unsigned aligned_bits, Width width) {
  const Word mask = all_ones(width);
  const Word low = all_ones(aligned_bits);
  if (span >= (mask & ~low)) {
    start &= low;
    span = mask;
  }
  const Word kept = static_cast<Word>(span) & ~low;
  return {start & mask, kept, static_cast<std::uint8_t>(kept == 0 ? word_width : aligned_bits),
          static_cast<std::uint8_t>(width)};
}

/// The multiples of 2^`zeros` from 0 to `greatest`.
Bounds multiples(Word greatest, unsigned zeros, Width width) { return make(0, greatest, zeros, width); }

Bounds sum(const Bounds& a, const Bounds& b) {
  return make(a.start + b.start, Span{a.span} + b.span, std::min(a.aligned_bits, b.aligned_bits), a.width);
}

Bounds negated(const Bounds& a) { return make(-(a.start + a.span), a.span, a.aligned_bits, a.width); }

Bounds scaled(const Bounds& a, Word factor) {
  const bool is_negative = as_signed(factor, a.width) < 0;
  const Word magnitude = (is_negative ? -factor : factor) & all_ones(a.width);
  const Bounds product = make(a.start * magnitude, Span{a.span} * magnitude,
                              a.aligned_bits + static_cast<unsigned>(std::countr_zero(magnitude)), a.width);
  return is_negative ? negated(product) : product;
}

Bounds product(const Bounds& a, const Bounds& b) {
  if (b.span == 0) return scaled(a, b.start);
  if (a.span == 0) return scaled(b, a.start);
  const unsigned zeros = a.trailing_zeros() + b.trailing_zeros();
  const Span greatest = Span{a.greatest()} * b.greatest();
  if (greatest > all_ones(a.width)) return make(0, greatest, zeros, a.width);
  const Word least = a.least() * b.least();
  return make(least, greatest - least, zeros, a.width);
}

Bounds sliced(const Bounds& a, Width low_bit, Width width) {
  return make(a.start >> low_bit, (Span{a.start & all_ones(low_bit)} + a.span) >> low_bit,
              a.aligned_bits > low_bit ? a.aligned_bits - low_bit : 0, width);
}

Bounds extended(const Bounds& a, Width width) {
  if (a.wraps()) return make(a.start & all_ones(a.aligned_bits), all_ones(a.width), a.aligned_bits, width);
  return make(a.start, a.span, a.aligned_bits, width);
}

/// Signed order becomes unsigned order.
Bounds biased(const Bounds& a) { return sum(a, Bounds::exactly(sign_bit(a.width), a.width)); }

Bounds less_than(const Bounds& a, const Bounds& b) {
  return Bounds::between(a.greatest() < b.least() ? 1 : 0, a.least() >= b.greatest() ? 0 : 1, 1);
}

Bounds shifted_right(const Bounds& a, const Bounds& amount) {
  if (amount.span != 0) return Bounds::between(0, a.greatest(), a.width);
  if (amount.start >= a.width) return Bounds::exactly(0, a.width);
  const auto count = static_cast<Width>(amount.start);
  return extended(sliced(a, count, a.width - count), a.width);
}

Bounds shifted_left(const Bounds& a, const Bounds& amount) {
  if (amount.greatest() >= a.width) return multiples(all_ones(a.width), a.trailing_zeros(), a.width);
  return product(a, Bounds::between(Word{1} << amount.least(), Word{1} << amount.greatest(), a.width));
}

}  // namespace

Bounds Bounds::any(Width width) { return between(0, all_ones(width), width); }
Bounds Bounds::exactly(Word word, Width width) { return make(word, 0, 0, width); }
Bounds Bounds::between(Word least, Word greatest, Width width) { return make(least, greatest - least, 0, width); }

unsigned Bounds::trailing_zeros() const {
  return std::min<unsigned>(aligned_bits, static_cast<unsigned>(std::countr_zero(start)));
}

Bounds join(const Bounds& a, const Bounds& b) {
  const Word mask = all_ones(a.width);
  const Span from_a = std::max(Span{a.span}, Span{(b.start - a.start) & mask} + b.span);
  const Span from_b = std::max(Span{b.span}, Span{(a.start - b.start) & mask} + a.span);
  const auto aligned_bits = std::min<unsigned>(
      {a.aligned_bits, b.aligned_bits, static_cast<unsigned>(std::countr_zero((a.start - b.start) & mask))});
  return make(from_a <= from_b ? a.start : b.start, std::min(from_a, from_b), aligned_bits, a.width);
}

Bounds apply(const Operation& operation, const Bounds& a, const Bounds& b, const Bounds& c) {
  const Width width = operation.width;
  switch (operation.op) {
    case Op::bit_and:
      return multiples(std::min(a.greatest(), b.greatest()), std::max(a.trailing_zeros(), b.trailing_zeros()), width);
    case Op::bit_or:
    case Op::bit_xor:
      return multiples(all_ones(static_cast<Width>(std::bit_width(a.greatest() | b.greatest()))),
                       std::min(a.trailing_zeros(), b.trailing_zeros()), width);
    case Op::add: return sum(a, b);
    case Op::sub: return sum(a, negated(b));
    case Op::mul: return product(a, b);
    case Op::udiv:
      if (b.least() == 0) return Bounds::any(width);
      return Bounds::between(a.least() / b.greatest(), a.greatest() / b.least(), width);
    case Op::urem:
      return Bounds::between(0, b.least() == 0 ? a.greatest() : std::min(a.greatest(), b.greatest() - 1), width);
    case Op::shl: return shifted_left(a, b);
    case Op::lshr: return shifted_right(a, b);
    case Op::eq: return Bounds::between(0, sum(a, negated(b)).contains(0) ? 1 : 0, 1);
    case Op::ult: return less_than(a, b);
    case Op::slt: return less_than(biased(a), biased(b));
    case Op::concat:
      return sum(product(extended(a, width), Bounds::exactly(Word{1} << b.width, width)), extended(b, width));
    case Op::bit_not: return sum(negated(a), Bounds::exactly(all_ones(width), width));
    case Op::slice: return sliced(a, operation.low_bit, width);
    case Op::zext: return extended(a, width);
    case Op::sext: return sum(extended(biased(a), width), Bounds::exactly(-sign_bit(a.width), width));
    case Op::ite: return join(b, c);
    default: return Bounds::any(width);
  }
}

}  // namespace brainscan::ir

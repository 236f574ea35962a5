#pragma once

#include "domains/abstraction.hpp"

/// An abstract domain that knows only whether a word is even or odd.
class Parity {
 public:
  using Set = brainscan::domains::IntervalSet;
  using Word = brainscan::ir::Word;

  // To and from sets of words, which is how the engine stores values and how reports show them.
  static Parity abstract(const Set& words) {
    const bool has_both = words.stride() % 2 == 1;
    return {words.width(), has_both || words.least() % 2 == 0, has_both || words.least() % 2 == 1};
  }
  [[nodiscard]] Set concretise() const {
    return Set::of({{may_be_even_ ? 0U : 1U, brainscan::ir::all_ones(width_), is_known() ? 2U : 1U}}, width_);
  }

  // The lattice. It is finite, so joining is a widening too.
  [[nodiscard]] bool covers(const Parity& other) const {
    return (may_be_even_ || !other.may_be_even_) && (may_be_odd_ || !other.may_be_odd_);
  }
  friend Parity join(const Parity& a, const Parity& b) {
    return {a.width_, a.may_be_even_ || b.may_be_even_, a.may_be_odd_ || b.may_be_odd_};
  }
  friend Parity widen(const Parity& a, const Parity& b, std::span<const Word> /*thresholds*/ = {}) {
    return join(a, b);
  }

  // The transfer function.
  friend Parity apply(const brainscan::ir::Operation& operation, const Parity& a, const Parity& b) {
    using brainscan::ir::Op;
    switch (operation.op) {
      case Op::add:
      case Op::sub:
      case Op::bit_xor:
        return a.is_known() && b.is_known() ? of(a.may_be_odd_ != b.may_be_odd_, a.width_) : any(a.width_);
      case Op::mul:
      case Op::bit_and: return {a.width_, a.may_be_even_ || b.may_be_even_, a.may_be_odd_ && b.may_be_odd_};
      case Op::zext:
      case Op::sext: return {operation.width, a.may_be_even_, a.may_be_odd_};
      // A truth value is a word of one bit, so even means false.
      case Op::eq: return a.is_known() && b.is_known() && a.may_be_odd_ != b.may_be_odd_ ? of(false, 1) : any(1);
      default: return any(operation.width);
    }
  }

 private:
  Parity(brainscan::ir::Width width, bool may_be_even, bool may_be_odd)
      : width_(width), may_be_even_(may_be_even), may_be_odd_(may_be_odd) {}

  static Parity any(brainscan::ir::Width width) { return {width, true, true}; }
  static Parity of(bool is_odd, brainscan::ir::Width width) { return {width, !is_odd, is_odd}; }
  [[nodiscard]] bool is_known() const { return may_be_even_ != may_be_odd_; }

  brainscan::ir::Width width_;
  bool may_be_even_;
  bool may_be_odd_;
};

#pragma once

#include "domains/intervals/arithmetic.hpp"

namespace brainscan::domains {

/// The textbook domain: one range of words, without holes or a stride. A word has no sign of its own, so the range runs
/// in the unsigned order or in the signed one, whichever makes it shorter.
class Interval {
 public:
  [[nodiscard]] static Interval abstract(const IntervalSet& words);
  [[nodiscard]] IntervalSet concretise() const { return words_; }

  [[nodiscard]] bool covers(const Interval& other) const { return words_.covers(other.words_); }
  friend Interval join(const Interval& a, const Interval& b) { return abstract(join(a.words_, b.words_)); }
  friend Interval widen(const Interval& old, const Interval& next, std::span<const ir::Word> thresholds = {}) {
    return abstract(widen(old.words_, join(old, next).words_, thresholds));
  }
  friend Interval apply(const ir::Operation& operation, const Interval& a, const Interval& b) {
    return abstract(apply(operation, a.words_, b.words_));
  }

 private:
  explicit Interval(IntervalSet words) : words_(std::move(words)) {}

  IntervalSet words_;
};

}  // namespace brainscan::domains

#pragma once

#include <boost/container/small_vector.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ir/word.hpp"

namespace brainscan::domains {

/// A set of words of one width: those in some closed intervals that lie a multiple of a stride apart.
/// An operation's result may hold too many words, never too few. Equal sets have equal representations.
///
/// Two or more intervals are a Boost.ICL set, which copies share. Most sets are one word or one interval, and those
/// need no allocation.
class IntervalSet {
 public:
  struct Range {
    ir::Word least = 0;
    ir::Word greatest = 0;

    friend bool operator==(const Range&, const Range&) = default;
  };
  using Ranges = boost::container::small_vector<Range, 2>;

  /// `first`, `first + stride` and so on, as far as `last`.
  struct Progression {
    ir::Word first = 0;
    ir::Word last = 0;
    ir::Word stride = 1;
  };
  using Progressions = boost::container::small_vector<Progression, 8>;

  /// Enough for any set of bytes. Beyond it, the narrowest holes are filled.
  static constexpr std::size_t most_ranges = 128;

  IntervalSet() = default;
  [[nodiscard]] static IntervalSet none(ir::Width width);
  [[nodiscard]] static IntervalSet any(ir::Width width) { return between(0, ir::all_ones(width), width); }
  [[nodiscard]] static IntervalSet exactly(ir::Word word, ir::Width width) { return between(word, word, width); }
  [[nodiscard]] static IntervalSet between(ir::Word least, ir::Word greatest, ir::Width width);
  /// The union of `parts`, which may overlap and come in any order.
  [[nodiscard]] static IntervalSet of(const Progressions& parts, ir::Width width);
  [[nodiscard]] static IntervalSet of_words(std::vector<ir::Word> words, ir::Width width);
  /// As a `ValueDomain`, the sets are their own abstraction.
  [[nodiscard]] static IntervalSet abstract(const IntervalSet& words) { return words; }
  [[nodiscard]] IntervalSet concretise() const { return *this; }

  [[nodiscard]] ir::Width width() const { return width_; }
  /// Ascending and apart. Both ends of each are members.
  [[nodiscard]] Ranges ranges() const;
  [[nodiscard]] std::size_t range_count() const;
  /// The greatest common divisor of the differences between members, so 0 for a single word.
  [[nodiscard]] ir::Word stride() const { return stride_; }
  [[nodiscard]] Progressions progressions() const;

  [[nodiscard]] bool is_empty() const { return hull_.least > hull_.greatest; }
  [[nodiscard]] bool is_any() const;
  [[nodiscard]] std::optional<ir::Word> only_word() const {
    return stride_ == 0 && !is_empty() ? std::optional{least()} : std::nullopt;
  }
  /// These two need a member.
  [[nodiscard]] ir::Word least() const { return hull_.least; }
  [[nodiscard]] ir::Word greatest() const { return hull_.greatest; }
  /// The number of members, or 2^64 - 1 for all words.
  [[nodiscard]] ir::Word size() const;
  /// Ascending. Ask for the size first.
  [[nodiscard]] std::vector<ir::Word> words() const;

  [[nodiscard]] bool contains(ir::Word word) const;
  /// Whether each member of `other` is one of this set.
  [[nodiscard]] bool covers(const IntervalSet& other) const;

  /// The members from `least` to `greatest`.
  [[nodiscard]] IntervalSet clamped(ir::Word least, ir::Word greatest) const;
  [[nodiscard]] IntervalSet without(ir::Word word) const;
  /// With the narrowest holes filled until at most `count` ranges are left.
  [[nodiscard]] IntervalSet coarsened(std::size_t count) const;

  friend bool operator==(const IntervalSet& a, const IntervalSet& b);
  friend IntervalSet meet(const IntervalSet& a, const IntervalSet& b);
  friend IntervalSet widen(const IntervalSet& old, const IntervalSet& next, std::span<const ir::Word> thresholds);

 private:
  struct Steps;

  /// The words in `ranges` that lie a multiple of `stride` from `member`.
  IntervalSet(Ranges&& ranges, ir::Word stride, ir::Word member, ir::Width width);

  /// Each member divided by the stride, so that ICL joins the intervals that are one stride apart. Null for fewer than
  /// two intervals.
  std::shared_ptr<const Steps> steps_;
  Range hull_{1, 0};
  ir::Word stride_ = 0;
  ir::Width width_ = 0;
};

[[nodiscard]] IntervalSet join(const IntervalSet& a, const IntervalSet& b);
[[nodiscard]] IntervalSet meet(const IntervalSet& a, const IntervalSet& b);
/// Covers both sets. An end that has moved jumps on to the nearest threshold, old member or end of the width, so
/// repeating this with the same thresholds reaches a fixed point (Cousot and Cousot, 1977).
[[nodiscard]] IntervalSet widen(const IntervalSet& old, const IntervalSet& next,
                                std::span<const ir::Word> thresholds = {});

}  // namespace brainscan::domains

#pragma once

#include "domains/intervals/interval_set.hpp"

namespace brainscan::domains {

/// What the elements of an array may be where they are not known one by one. An element is a word of the set that
/// holds everywhere, or of any segment that has its index. Updates are weak: they add words and remove none.
class Summary {
 public:
  struct Segment {
    IntervalSet indexes;
    IntervalSet values;
  };

  explicit Summary(IntervalSet everywhere) : everywhere_(std::move(everywhere)) {}

  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] IntervalSet at(const IntervalSet& indexes) const;
  [[nodiscard]] bool covers(const Segment& segment) const;
  [[nodiscard]] bool covers(const Summary& other) const;

  /// With `widens`, a set of values that grows jumps to its limit.
  void add(const Segment& segment, bool widens = false);
  void add(const Summary& other, bool widens);

 private:
  IntervalSet everywhere_;
  std::vector<Segment> segments_;
};

}  // namespace brainscan::domains

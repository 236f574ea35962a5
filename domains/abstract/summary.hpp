#pragma once

#include <functional>

#include "domains/heap/contents.hpp"

namespace brainscan::domains {

/// What the elements of an array may be where they are not known one by one. An element is a word of the set that
/// holds everywhere, or of any segment that has its index. Updates are weak: they add words and remove none.
class Summary {
 public:
  struct Segment {
    IntervalSet indexes;
    Contents values;
  };

  explicit Summary(Contents everywhere) : everywhere_(std::move(everywhere)) {}

  [[nodiscard]] const Contents& everywhere() const { return everywhere_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] Contents at(const IntervalSet& indexes) const;
  [[nodiscard]] bool covers(const Segment& segment) const;
  [[nodiscard]] bool covers(const Summary& other) const;

  /// With `widens`, a set of values that grows jumps to its limit.
  void add(const Segment& segment, bool widens = false);
  void add(const Summary& other, bool widens);
  void change_values(const std::function<void(Contents&)>& change);
  /// Takes the indexes from `least` to `greatest` out of the segments, and with a `distance` puts them back that much
  /// further on. Gives whether there were any.
  bool move_segments(ir::Word least, ir::Word greatest, std::optional<ir::Word> distance);

 private:
  Contents everywhere_;
  std::vector<Segment> segments_;
};

}  // namespace brainscan::domains

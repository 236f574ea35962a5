#include "domains/abstract/summary.hpp"

#include <algorithm>

#include "domains/abstract/limits.hpp"

namespace brainscan::domains {
namespace {

IntervalSet grown(const IntervalSet& old, const IntervalSet& next, bool widens) {
  return widens ? widen(old, next, {}) : join(old, next);
}

}  // namespace

IntervalSet Summary::at(const IntervalSet& indexes) const {
  IntervalSet values = everywhere_;
  for (const Segment& segment : segments_) {
    if (!meet(segment.indexes, indexes).is_empty()) values = join(values, segment.values);
  }
  return values;
}

bool Summary::covers(const Segment& segment) const {
  return everywhere_.covers(segment.values) || std::ranges::any_of(segments_, [&](const Segment& own) {
           return own.indexes.covers(segment.indexes) && own.values.covers(segment.values);
         });
}

bool Summary::covers(const Summary& other) const {
  return everywhere_.covers(other.everywhere_) &&
         std::ranges::all_of(other.segments_, [&](const Segment& segment) { return covers(segment); });
}

void Summary::add(const Segment& segment, bool widens) {
  if (covers(segment)) return;
  auto target = std::ranges::find_if(
      segments_, [&](const Segment& own) { return !meet(own.indexes, segment.indexes).is_empty(); });
  if (target == segments_.end()) {
    if (segments_.size() < Limits::most_segments) return segments_.push_back(segment);
    --target;
  }
  target->indexes = join(target->indexes, segment.indexes);
  target->values = grown(target->values, segment.values, widens);
}

void Summary::add(const Summary& other, bool widens) {
  everywhere_ = grown(everywhere_, other.everywhere_, widens);
  for (const Segment& segment : other.segments_) add(segment, widens);
}

}  // namespace brainscan::domains

#include "domains/abstract/summary.hpp"

#include <algorithm>

#include "domains/abstract/limits.hpp"
#include "domains/intervals/arithmetic.hpp"

namespace brainscan::domains {
namespace {

Contents grown(const Contents& old, const Contents& next, bool widens) {
  return widens ? widen(old, next) : join(old, next);
}

}  // namespace

Contents Summary::at(const IntervalSet& indexes) const {
  Contents values = everywhere_;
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

void Summary::change_values(const std::function<void(Contents&)>& change) {
  change(everywhere_);
  for (Segment& segment : segments_) change(segment.values);
}

bool Summary::move_segments(ir::Word least, ir::Word greatest, std::optional<ir::Word> distance) {
  std::vector<Segment> moved;
  std::erase_if(segments_, [&](const Segment& segment) {
    const IntervalSet inside = segment.indexes.clamped(least, greatest);
    if (!inside.is_empty()) moved.push_back({shifted(inside, distance.value_or(0)), segment.values});
    return inside == segment.indexes;
  });
  for (std::size_t i = 0; distance && i < moved.size(); ++i) add(moved[i]);
  return !moved.empty();
}

}  // namespace brainscan::domains

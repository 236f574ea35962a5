#include "domains/heap/contents.hpp"

#include <algorithm>

namespace brainscan::domains {

bool Contents::covers(const Contents& other) const {
  if (numbers.is_any()) return true;
  return numbers.covers(other.numbers) && std::ranges::all_of(other.offsets, [&](const auto& entry) {
           const auto own = offsets.find(entry.first);
           return own != offsets.end() && own->second.covers(entry.second);
         });
}

void Contents::add(BlockName block, const IntervalSet& more) {
  if (more.is_empty()) return;
  const auto [entry, is_new] = offsets.try_emplace(block, more);
  if (!is_new) entry->second = join(entry->second, more);
}

Contents join(Contents a, const Contents& b) {
  a.numbers = join(a.numbers, b.numbers);
  for (const auto& [block, offsets] : b.offsets) a.add(block, offsets);
  return a;
}

Contents widen(const Contents& old, const Contents& next) {
  Contents wider = join(old, next);
  wider.numbers = widen(old.numbers, wider.numbers);
  for (const auto& [block, offsets] : old.offsets) wider.offsets[block] = widen(offsets, wider.offsets[block]);
  return wider;
}

}  // namespace brainscan::domains

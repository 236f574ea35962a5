#include "checkers/engines/bmc/worklist.hpp"

#include <algorithm>
#include <utility>

namespace brainscan::checkers {

bool Worklist::Earlier::operator()(const std::vector<ir::LocationId>& calls, std::uint64_t order,
                                   const Place& other) const {
  const auto [mine, theirs] = std::ranges::mismatch(calls, other.calls);
  const std::uint64_t my_order = mine == calls.end() ? order : flow->turn(*mine, false);
  const std::uint64_t their_order = theirs == other.calls.end() ? other.order : flow->turn(*theirs, false);
  return my_order != their_order ? my_order < their_order : calls.size() < other.calls.size();
}

void Worklist::add(SymbolicState state, bool came_round) {
  Slot& slot = slots_[{state.calls, flow_.turn(state.location, came_round)}];
  slot.states.push_back(std::move(state));
  slot.is_merged = false;
}

bool Worklist::would_be_next(const std::vector<ir::LocationId>& calls, ir::LocationId location, bool came_round) const {
  return slots_.empty() || Earlier{&flow_}(calls, flow_.turn(location, came_round), slots_.begin()->first);
}

SymbolicState Worklist::take_next() {
  auto first = slots_.extract(slots_.begin());
  Slot& slot = first.mapped();
  if (!std::exchange(slot.is_merged, true)) merger_.merge(slot.states);
  SymbolicState next = std::move(slot.states.back());
  slot.states.pop_back();
  if (!slot.states.empty()) {
    // The others start their round too before this one can start another.
    first.key().order = flow_.turn(next.location, false);
    slots_.insert(std::move(first));
  }
  return next;
}

}  // namespace brainscan::checkers

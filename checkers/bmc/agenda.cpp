#include "checkers/bmc/agenda.hpp"

#include <algorithm>
#include <utility>

namespace brainscan::checkers {
namespace {

/// A bundle that has come round a loop waits behind the loop's last location, and behind those of inner loops.
std::uint64_t order_of(const ir::Flow& flow, ir::LocationId location, bool came_round) {
  if (!came_round) return std::uint64_t{flow.rank(location)} << 32U;
  return std::uint64_t{flow.last_rank(location)} << 32U | ~flow.rank(location);
}

}  // namespace

bool Agenda::Earlier::operator()(const std::vector<ir::LocationId>& calls, std::uint64_t order,
                                 const Place& other) const {
  const auto [mine, theirs] = std::ranges::mismatch(calls, other.calls);
  const std::uint64_t my_order = mine == calls.end() ? order : order_of(*flow, *mine, false);
  const std::uint64_t their_order = theirs == other.calls.end() ? other.order : order_of(*flow, *theirs, false);
  return my_order != their_order ? my_order < their_order : calls.size() < other.calls.size();
}

void Agenda::add(Bundle bundle, bool came_round) {
  Slot& slot = slots_[{bundle.state.calls, order_of(flow_, bundle.state.location, came_round)}];
  slot.bundles.push_back(std::move(bundle));
  slot.is_merged = false;
}

bool Agenda::would_be_next(const std::vector<ir::LocationId>& calls, ir::LocationId location, bool came_round) const {
  return slots_.empty() || Earlier{&flow_}(calls, order_of(flow_, location, came_round), slots_.begin()->first);
}

Bundle Agenda::take_next() {
  auto first = slots_.extract(slots_.begin());
  Slot& slot = first.mapped();
  if (!std::exchange(slot.is_merged, true)) merger_.merge(slot.bundles);
  Bundle next = std::move(slot.bundles.back());
  slot.bundles.pop_back();
  if (!slot.bundles.empty()) {
    // The others start their round too before this one can start another.
    first.key().order = order_of(flow_, next.state.location, false);
    slots_.insert(std::move(first));
  }
  return next;
}

}  // namespace brainscan::checkers

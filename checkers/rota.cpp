#include "checkers/rota.hpp"

#include <sched.h>

#include <algorithm>
#include <span>
#include <utility>

namespace brainscan::checkers {

Rota::Rota() {
  cpu_set_t usable;
  // This only fails where there are more cores than the set holds, and nobody needs to rest there.
  is_dissolved_ = ::sched_getaffinity(0, sizeof usable, &usable) != 0;
  for (int core = 0; core < CPU_SETSIZE && !is_dissolved_; ++core) {
    if (CPU_ISSET(core, &usable)) cores_.push_back(core);
  }
}

Rota::Seat::Seat(Rota& rota, double share) : rota_(rota), share_(share) {
  const std::scoped_lock lock{rota.mutex_};
  rota.assign_turns();
  // A latecomer has no claim to the time before it came.
  if (!rota.seats_.empty()) served_ = std::ranges::min(rota.seats_, {}, &Seat::served_)->served_;
  rota.seats_.insert(rota.seats_.begin(), this);
  rota.assign_turns();
  own_seat = this;
}

Rota::Seat::~Seat() {
  const std::scoped_lock lock{rota_.mutex_};
  std::erase(rota_.seats_, this);
  rota_.assign_turns();
  own_seat = nullptr;
}

void Rota::set_share(double share) {
  if (own_seat != nullptr) own_seat->share_ = share;
}

void Rota::set_urgent(bool is_urgent) {
  if (own_seat != nullptr) own_seat->is_urgent_ = is_urgent;
}

void Rota::rotate() {
  const std::scoped_lock lock{mutex_};
  assign_turns();
}

void Rota::dissolve() {
  const std::scoped_lock lock{mutex_};
  is_dissolved_ = true;
  assign_turns();
}

// A turn counts whether or not its thread uses it, so one that waits for a resting thread's lock cannot wait for ever.
void Rota::assign_turns() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> turn = now - std::exchange(start_of_turn_, now);
  for (Seat* seat : seats_) seat->served_ += seat->is_resting_ ? 0 : turn.count() / seat->share_;
  std::ranges::stable_sort(seats_, {}, &Seat::served_);
  // Urgency may change at any moment, which a sort would not stand.
  std::stable_partition(seats_.begin(), seats_.end(), [](const Seat* seat) { return seat->is_urgent_.load(); });

  const bool is_crowded = !is_dissolved_ && seats_.size() > cores_.size();
  const std::span running = std::span{seats_}.first(is_crowded ? cores_.size() : seats_.size());
  for (Seat* seat : std::span{seats_}.subspan(running.size())) seat->is_resting_ = true;
  // Every core looks busy when a turn changes, so the kernel would often wake a thread beside the one that goes on.
  std::vector<int> free_cores = cores_;
  std::vector<Seat*> newcomers;
  for (Seat* seat : running) {
    const bool stays = is_crowded && !seat->is_resting_ && seat->core_ && std::erase(free_cores, *seat->core_) != 0;
    if (!stays) newcomers.push_back(seat);
  }
  for (std::size_t place = 0; place < newcomers.size(); ++place) {
    Seat& seat = *newcomers[place];
    tie(seat, is_crowded ? std::optional{free_cores[place]} : std::nullopt);
    seat.is_resting_ = false;
    seat.is_resting_.notify_one();
  }
}

void Rota::tie(Seat& seat, std::optional<int> core) const {
  if (std::exchange(seat.core_, core) == core) return;
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  for (const int one : core ? std::vector{*core} : cores_) CPU_SET(one, &allowed);
  ::pthread_setaffinity_np(seat.thread_, sizeof allowed, &allowed);
}

}  // namespace brainscan::checkers

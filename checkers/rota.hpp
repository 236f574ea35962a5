#pragma once

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

namespace brainscan::checkers {

/// Decides which engines run while there are more of them than cores. The kernel would treat them all alike, and over
/// milliseconds not even that. Here each gets its share, and the others sleep where they ask whether to stop.
/// Any thread may call any member.
class Rota {
 public:
  /// Keeps the thread that makes it on the rota for as long as it lives.
  class Seat {
   public:
    Seat(Rota& rota, double share);
    Seat(const Seat&) = delete;
    ~Seat();

   private:
    friend Rota;

    Rota& rota_;
    std::atomic<double> share_;
    std::atomic<bool> is_urgent_ = false;
    std::atomic<bool> is_resting_ = false;
    pthread_t thread_ = ::pthread_self();
    /// The one that it is tied to for its turn. A new thread may have inherited a tie, so it starts with an impossible
    /// one.
    std::optional<int> core_ = -1;
    double served_ = 0;  ///< The seconds of its turns, each divided by its share at the time.
  };

  /// While it lives, the thread that made it goes first. It makes up for that afterwards.
  class Urgency {
   public:
    Urgency() { set_urgent(true); }
    Urgency(const Urgency&) = delete;
    ~Urgency() { set_urgent(false); }
  };

  /// For the cores that the calling thread may use.
  Rota();

  // These are about the calling thread, and do nothing if it has no seat.
  static void await_turn() {
    if (own_seat != nullptr && own_seat->is_resting_.load(std::memory_order_relaxed)) own_seat->is_resting_.wait(true);
  }
  static void set_share(double share);
  [[nodiscard]] static double share() { return own_seat != nullptr ? own_seat->share_.load() : 1; }

  /// Gives the next turn to those who have been served least. Someone must keep calling it while there are seats.
  void rotate();
  /// From now on, nobody rests.
  void dissolve();

 private:
  using Clock = std::chrono::steady_clock;

  static void set_urgent(bool is_urgent);
  void assign_turns();
  void tie(Seat& seat, std::optional<int> core) const;

  static inline thread_local Seat* own_seat = nullptr;

  std::mutex mutex_;
  std::vector<int> cores_;
  bool is_dissolved_ = false;
  std::vector<Seat*> seats_;
  Clock::time_point start_of_turn_;
};

}  // namespace brainscan::checkers

#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace brainscan::solvers {

/// Calls `tick` every few milliseconds for as long as it lives.
inline std::jthread watchdog(std::function<void()> tick) {
  return std::jthread([tick = std::move(tick)](const std::stop_token& token) {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::unique_lock lock(mutex);
    while (!wake.wait_for(lock, token, std::chrono::milliseconds(2), [&] { return token.stop_requested(); })) tick();
  });
}

}  // namespace brainscan::solvers

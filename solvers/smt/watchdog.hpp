#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>

#include "solvers/solver.hpp"

namespace brainscan::solvers {

/// Calls `tick` every few milliseconds for as long as it lives. Throws SolverError if no thread can be started.
inline std::jthread watchdog(std::function<void()> tick) {
  try {
    return std::jthread([tick = std::move(tick)](const std::stop_token& token) {
      std::mutex mutex;
      std::condition_variable_any wake;
      std::unique_lock lock(mutex);
      while (!wake.wait_for(lock, token, std::chrono::milliseconds(2), [&] { return token.stop_requested(); })) tick();
    });
  } catch (const std::system_error& error) {
    throw SolverError(std::string("cannot start a thread to stop Z3: ") + error.what());
  }
}

}  // namespace brainscan::solvers

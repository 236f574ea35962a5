#pragma once

#include "checkers/portfolio/scheduler.hpp"

namespace brainscan::tests {

/// Runs just these engines, by default on one thread. `prepare` may post to their store first.
inline checkers::Result result_of(const ir::System& system, const std::vector<checkers::EngineEntry>& engines,
                                  checkers::Options options = {},
                                  const std::function<void(checkers::ResultStore&)>& prepare = {}) {
  if (!options.threads) options.threads = 1;
  const ir::Program program = ir::optimise(system, {options.use_passes, options.use_passes});
  checkers::ResultStore store{system, program, options};
  if (prepare) prepare(store);
  checkers::run_engines(store, engines);
  return store.result();
}

}  // namespace brainscan::tests

#include "tests/induction/support.hpp"

#include <future>

namespace brainscan::tests {

checkers::Result result_of(const ir::System& system, const std::function<void(checkers::Board&)>& prover,
                           const checkers::Options& options) {
  const ir::Program program =
      ir::optimise(system, {.rewrite = options.use_passes, .trust_returns = options.use_passes});
  checkers::Board board(system, program, options);
  std::future<void> done = std::async(std::launch::async, [&] { prover(board); });
  if (done.wait_for(options.timeout) == std::future_status::timeout) board.stop("time is up");
  done.get();
  return board.result();
}

}  // namespace brainscan::tests

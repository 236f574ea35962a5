#include "checkers/induction/induction.hpp"

#include <future>

#include "checkers/induction/k_induction.hpp"
#include "checkers/induction/pdr/pdr.hpp"
#include "checkers/induction/program/invariants.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace induction {
namespace {

/// Most proofs that come at all come by this depth, and they should not pay for a thread.
constexpr std::size_t depth_before_pdr = 2;
constexpr double share_while_waiting = 0.01;

/// PDR on a thread of its own, with its own copy of the machine. It is stopped and awaited with this object.
class BackgroundPdr {
 public:
  BackgroundPdr(const Machine& machine, Ledger& ledger)
      : ledger_(&ledger),
        done_(std::async(std::launch::async, [copy = machine, &ledger, share = Rota::share()]() mutable {
          try {
            const Rota::Seat seat{ledger.board().rota(), share};
            run_pdr(std::move(copy), ledger);
          } catch (...) {
            ledger.close();
            throw;
          }
        })) {}
  BackgroundPdr(const BackgroundPdr&) = delete;
  BackgroundPdr& operator=(const BackgroundPdr&) = delete;
  ~BackgroundPdr() { ledger_->close(); }

  /// Throws what the thread has thrown.
  void await() { done_.get(); }

 private:
  Ledger* ledger_;
  std::future<void> done_;
};

/// Gives false if it is cut short because `is_outdated` holds.
bool prove(Machine machine, Board& board, const std::function<bool()>& is_outdated) {
  Ledger ledger(board, machine);
  if (!machine.is_model()) find_invariants(machine, ledger);
  const Machine before_unrolling = machine;
  KInduction k_induction(machine, ledger);
  std::optional<BackgroundPdr> pdr;
  bool has_room = true;
  while (!ledger.should_stop() && !ledger.open_goals().empty() && has_room) {
    if (is_outdated()) return false;
    if (!pdr && k_induction.depth() >= depth_before_pdr) pdr.emplace(before_unrolling, ledger);
    has_room = k_induction.deepen();
  }
  board.count("induction depth", k_induction.depth());
  if (has_room) ledger.close();
  if (!has_room) Rota::set_share(share_while_waiting);
  if (pdr) pdr->await();
  if (!has_room) {
    throw OutOfReach("no proof by induction over up to " + std::to_string(k_induction.depth()) + " rounds was found");
  }
  return true;
}

void prove(Board& board) {
  if (std::optional<Machine> model = machine_of_model(board.program().system)) {
    prove(std::move(*model), board, [] { return false; });
    return;
  }
  const std::function<bool()> should_stop = [&] { return board.should_stop() || board.open_checks() == 0; };
  for (bool is_done = false; !is_done;) {
    const std::vector<Invariant> invariants = board.invariants();
    is_done = prove(machine_of_program(board.program(), invariants, should_stop), board,
                    [&] { return invariants.empty() && !board.invariants().empty(); });
  }
}

}  // namespace
}  // namespace induction

void run_induction(Board& board) {
  try {
    induction::prove(board);
  } catch (const induction::OutOfReach& reason) {
    board.post_reason(Engine::induction, reason.what());
  } catch (const solvers::Stopped&) {
    return;
  }
}

}  // namespace brainscan::checkers

#pragma once

#include "checkers/induction/ledger.hpp"
#include "checkers/induction/unroller.hpp"
#include "solvers/solver.hpp"

namespace brainscan::checkers::induction {

/// k-induction (Sheeran, Singh and Stålmarck, 2000). The base case shows that goals hold in the first k rounds. The
/// step shows that wherever they have held for k rounds in a row, they hold in the next.
class KInduction {
 public:
  /// Both must outlive it.
  KInduction(Machine& machine, Ledger& ledger);

  /// Tries the next k. Gives false if the formulas have grown too large for that. Throws as `Ledger::refute` does.
  bool deepen();
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] solvers::Size size() const;

 private:
  /// Some rounds of the machine, in a solver of their own.
  struct Path {
    Path(Machine& machine, Ledger& ledger, Unroller::Start start);

    /// For each round, the leaves that stand for the machine's inputs and free states.
    Run leaves;
    Unroller unroller;
    std::unique_ptr<solvers::Solver> solver;
  };

  void try_step();
  /// Gives false if it was told to stop.
  bool check_base();
  ir::Term any_failure(Path& path, const std::vector<std::size_t>& goals);
  /// Directly after the path's solver has found an assignment.
  std::vector<std::size_t> failing(Path& path, const std::vector<std::size_t>& goals);

  Machine* machine_;
  Ledger* ledger_;
  Path base_;
  Path step_;
  std::size_t depth_ = 0;
  /// For each goal: that it has held in all rounds of the step's path before the present one.
  std::vector<ir::Term> has_held_;
  std::uint64_t step_effort_;
};

}  // namespace brainscan::checkers::induction

#pragma once

#include "checkers/engines/bmc/path_conditions.hpp"
#include "checkers/stepper/state.hpp"

namespace brainscan::checkers {

/// How a set of runs got where it is.
struct History {
  const PathCondition* path = nullptr;
  /// No fault has ended the run. It is kept off the path, so that the two sides of a branch still cancel when they
  /// meet, and so that the question whether a loop goes on does not drag in every divisor and address.
  ir::Term is_alive = ir::Terms::yes;
  std::uint32_t reads = 0;  ///< The next input position.
  ir::Step frames = 0;      ///< Havocs so far.
};

/// All the runs that satisfy one path condition.
struct SymbolicState : State {
  History history;
};

/// Input positions that the runs satisfying `when` skip. Merging runs that have read different numbers of bytes moves
/// all to the highest position, so that every read has a concrete one.
struct Gap {
  ir::Term when;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

}  // namespace brainscan::checkers

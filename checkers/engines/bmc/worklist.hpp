#pragma once

#include <map>

#include "checkers/engines/bmc/merger.hpp"

namespace brainscan::checkers {

/// The states that wait to be run, in weak topological order within a call stack. A callee finishes before its caller
/// goes on, and a round of a loop before the next one starts, so that both sides of a branch meet again.
class Worklist {
 public:
  Worklist(const ir::Flow& flow, Merger& merger) : flow_(flow), merger_(merger), slots_(Earlier{&flow}) {}

  [[nodiscard]] bool is_empty() const { return slots_.empty(); }
  void clear() { slots_.clear(); }

  /// `came_round` says that the state has arrived at a loop head from within the loop.
  void add(SymbolicState state, bool came_round);
  /// Whether a state there would come before all that wait, and meet none of them.
  [[nodiscard]] bool would_be_next(const std::vector<ir::LocationId>& calls, ir::LocationId location,
                                   bool came_round) const;
  SymbolicState take_next();

 private:
  struct Place {
    std::vector<ir::LocationId> calls;
    std::uint64_t order;
  };
  struct Earlier {
    const ir::Flow* flow;

    bool operator()(const Place& a, const Place& b) const { return (*this)(a.calls, a.order, b); }
    bool operator()(const std::vector<ir::LocationId>& calls, std::uint64_t order, const Place& other) const;
  };
  struct Slot {
    std::vector<SymbolicState> states;
    bool is_merged = false;
  };

  const ir::Flow& flow_;
  Merger& merger_;
  std::map<Place, Slot, Earlier> slots_;
};

}  // namespace brainscan::checkers

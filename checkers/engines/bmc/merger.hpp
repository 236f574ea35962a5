#pragma once

#include "checkers/engines/bmc/symbolic_state.hpp"

namespace brainscan::checkers {

/// Merges the states that have met at one location with one call stack into `ite` terms.
class Merger {
 public:
  Merger(const ir::Program& program, SymbolicContext& context, PathConditions& paths,
         std::function<bool()> should_stop);

  /// Leaves one state for each combination of partition keys, or more once it should stop.
  void merge(std::vector<SymbolicState>& states);

  std::vector<Gap> gaps;
  std::uint64_t merges = 0;

 private:
  using Key = std::vector<std::pair<ir::Word, ir::Term>>;

  [[nodiscard]] Key key_of(const SymbolicState& state) const;

  void absorb(SymbolicState& into, const SymbolicState& other);

  const ir::Program& program_;
  domains::Symbolic& domain_;
  PathConditions& paths_;
  std::function<bool()> should_stop_;
  std::vector<ir::VariableId> keys_;
};

}  // namespace brainscan::checkers

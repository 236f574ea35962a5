#pragma once

#include <vector>

#include "ir/flow.hpp"

namespace brainscan::ir {

/// Where registers and locals are dead: no run reads them before assigning them. Other globals count as always live.
class Liveness {
 public:
  /// With `trusts_returns`, computed targets are taken to be places where calls resume. Without it, they are anywhere.
  Liveness(const System& system, const Flow& flow, bool trusts_returns);

  /// On arrival. The locals of other procedures count as live, since a caller may need them.
  [[nodiscard]] bool is_live(VariableId variable, LocationId location) const;
  /// Once `edge`, which leaves `from`, has been taken.
  [[nodiscard]] bool is_live_after(VariableId variable, LocationId from, const Edge& edge) const;
  /// The registers, and the locals of the location's own procedure, that are dead on arrival.
  [[nodiscard]] std::vector<VariableId> dead_at(LocationId location) const;

 private:
  class Solver;

  [[nodiscard]] bool is_tracked(VariableId variable, LocationId location) const;
  /// One word of the row of what is live once `edge` has been taken.
  [[nodiscard]] Word word_after(LocationId from, const Edge& edge, std::size_t index) const;

  /// Each variable's bit in a row, or `no_id`. Registers come first. The locals of all procedures share the rest.
  std::vector<std::uint32_t> slots_;
  std::vector<ProcedureId> owners_;
  std::vector<ProcedureId> procedure_at_;
  std::vector<VariableId> registers_;
  std::vector<std::vector<VariableId>> locals_;
  std::size_t row_size_ = 0;
  /// One row for each location, and a last one for "after a computed jump".
  std::vector<Word> rows_;
};

}  // namespace brainscan::ir

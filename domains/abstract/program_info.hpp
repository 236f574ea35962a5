#pragma once

#include <tsl/robin_map.h>

#include "ir/passes/optimise.hpp"

namespace brainscan::domains {

/// A program, with the static facts about it that abstract states and their search need.
class ProgramInfo {
 public:
  /// The least and the greatest distance from the cursor that a location's terms speak of.
  struct Reach {
    std::int64_t left = 0;
    std::int64_t right = 0;
  };

  /// `program` must outlive it.
  explicit ProgramInfo(const ir::Program& analysed);

  [[nodiscard]] const std::vector<ir::VariableId>& dead_at(ir::LocationId location);
  [[nodiscard]] Reach reach(ir::LocationId location);
  /// The procedure that the call at a location enters. All calls to unknown places give `no_id`.
  [[nodiscard]] ir::ProcedureId callee(ir::LocationId call) const;
  [[nodiscard]] ir::Width width(ir::VariableId variable) const { return system.variables[variable].sort.width; }

  /// The array with that index in `arrays`, or without one the variable `id`.
  [[nodiscard]] const ir::Variable& variable_of(std::uint32_t array, ir::Word id) const {
    return system.variables[array == ir::no_id ? id : arrays[array]];
  }
  /// The greatest value at which the system still models its program.
  [[nodiscard]] ir::Word limit(ir::VariableId variable) const {
    const ir::Variable& declared = system.variables[variable];
    return declared.exhausted_at < declared.greatest ? declared.exhausted_at - 1 : declared.greatest;
  }

  const ir::Program& program;
  const ir::System& system;
  std::vector<ir::VariableId> scalars;
  std::vector<ir::VariableId> arrays;   ///< In the order of `State::arrays`.
  std::vector<ir::VariableId> keys;     ///< Partition keys other than the cursor.
  std::vector<ir::VariableId> bounded;  ///< Those with a limit.
  /// The first long array with a cursor, as an index into `arrays`. Any others are treated like heaps.
  std::size_t tape = 0;
  ir::VariableId cursor = ir::no_id;
  /// One flag for each location.
  std::vector<std::uint8_t> meeting_points;
  std::vector<std::uint8_t> resume_points;
  /// For each variable: a local that no call reads before assigning it, so what an earlier call left never matters.
  std::vector<bool> is_set_before_use;
  /// Whether the program reads any word as signed, so that widening should stop where the sign changes.
  bool has_signed_words = false;
  /// A measure of the program that budgets grow with.
  std::uint64_t size = 0;

 private:
  void note_entry(const ir::Edge& edge);

  tsl::robin_map<ir::LocationId, std::vector<ir::VariableId>> dead_;
  tsl::robin_map<ir::LocationId, Reach> reaches_;
};

}  // namespace brainscan::domains

#pragma once

#include <algorithm>

#include "checkers/stepper/state.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::checkers {

/// Whether a run from `state` may read the variable before assigning it. A caller's local is live if it is so where the
/// innermost call from its procedure resumes.
[[nodiscard]] inline bool is_live(const ir::Program& program, ir::VariableId variable, const State& state) {
  const ir::System& system = program.system;
  const ir::ProcedureId owner = system.variables[variable].procedure;
  const auto is_in_owner = [&](ir::LocationId location) { return system.locations[location].procedure == owner; };
  if (owner == ir::no_id || is_in_owner(state.location)) return program.liveness.is_live(variable, state.location);
  const auto call = std::find_if(state.calls.rbegin(), state.calls.rend(), is_in_owner);
  return call != state.calls.rend() && std::ranges::any_of(system.locations[*call].edges, [&](const ir::Edge& edge) {
           return edge.resume != ir::no_id && program.liveness.is_live(variable, edge.resume);
         });
}

}  // namespace brainscan::checkers

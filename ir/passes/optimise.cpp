#include "ir/passes/optimise.hpp"

#include <algorithm>

#include "ir/passes/closed_forms.hpp"
#include "ir/passes/fusion.hpp"
#include "ir/passes/hardware.hpp"

namespace brainscan::ir {
namespace {

bool has_other_computed_jumps(const System& system, const Flow& flow) {
  return std::ranges::any_of(flow.in_order(), [&](LocationId location) {
    return flow.is_expected(location) && std::ranges::any_of(system.locations[location].edges, [](const Edge& edge) {
             return edge.target == no_id && edge.transfer != Transfer::return_from_call;
           });
  });
}

void drop_dead_assignments(System& system, const Liveness& liveness) {
  for (LocationId from = 0; from < system.locations.size(); ++from) {
    for (Edge& edge : system.locations[from].edges) {
      std::erase_if(edge.assignments, [&](const Assignment& assignment) {
        return !liveness.is_live_after(assignment.variable, from, edge);
      });
    }
  }
}

void rewrite(System& system, const Flow& flow, bool trusts_returns, const std::function<void()>& poll) {
  Fusion fusion{system, flow, poll};
  fusion.fuse_all();
  // A dead assignment would keep its loop from closing.
  drop_dead_assignments(system, Liveness{system, flow, trusts_returns});
  poll();
  if (close_loops(system, flow, fusion)) fusion.fuse_all();
}

}  // namespace

Program optimise(System system, const PassOptions& options) {
  options.poll();
  Flow flow{system};
  options.poll();
  const bool trusts_returns = options.trust_returns && !has_other_computed_jumps(system, flow);
  const bool is_hardware = is_hardware_model(system);
  if (options.rewrite) {
    if (is_hardware) mark_program_counters(system);
    rewrite(system, flow, trusts_returns, options.poll);
    flow = Flow{system};
    options.poll();
  }
  Liveness liveness{system, flow, trusts_returns};
  if (options.rewrite) drop_dead_assignments(system, liveness);
  return {std::move(system), std::move(flow), std::move(liveness), trusts_returns, is_hardware};
}

}  // namespace brainscan::ir

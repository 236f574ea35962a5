#include "domains/abstract/program_info.hpp"

#include "domains/abstract/limits.hpp"
#include "ir/walk.hpp"

namespace brainscan::domains {

namespace {

bool has_signed_operator(const ir::Terms& terms) {
  for (ir::Term term{1}; term.id < terms.size(); ++term.id) {
    const ir::Op op = terms[term].op;
    if (op == ir::Op::slt || op == ir::Op::sext || op == ir::Op::sdiv || op == ir::Op::srem) return true;
  }
  return false;
}

bool leaves_loop(const ir::Flow& flow, ir::LocationId from, const ir::Edge& edge) {
  const ir::LocationId head = flow.is_loop_head(from) ? from : flow.enclosing_loop(from);
  return head != ir::no_id && edge.transfer == ir::Transfer::jump && edge.target != ir::no_id &&
         flow.rank(edge.target) > flow.last_rank(head);
}

}  // namespace

ProgramInfo::ProgramInfo(const ir::Program& analysed)
    : program(analysed),
      system(analysed.system),
      meeting_points(system.locations.size()),
      resume_points(system.locations.size()),
      is_set_before_use(system.variables.size(), true),
      has_signed_words(has_signed_operator(system.terms)) {
  for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (variable.cursor != ir::no_id && cursor == ir::no_id && variable.sort.width <= ir::word_width &&
        variable.sort.index_width == ir::word_width &&
        system.variables[variable.cursor].greatest >= Limits::longest_folded_tape) {
      cursor = variable.cursor;
      tape = arrays.size();
    }
    (variable.sort.is_array() ? arrays : scalars).push_back(id);
  }
  for (const ir::VariableId id : scalars) {
    const ir::Variable& variable = system.variables[id];
    if (!variable.sort.is_word()) continue;
    if (variable.is_key && id != cursor) keys.push_back(id);
    if (limit(id) < ir::all_ones(variable.sort.width)) bounded.push_back(id);
  }
  for (ir::LocationId id = 0; id < system.locations.size(); ++id) {
    if (program.flow.is_join(id) || program.flow.is_loop_head(id)) meeting_points[id] = 1;
    for (const ir::Edge& edge : system.locations[id].edges) {
      // The paths that leave a loop in different rounds should go on as one.
      if (leaves_loop(program.flow, id, edge)) meeting_points[edge.target] = 1;
      if (edge.resume != ir::no_id) resume_points[edge.resume] = 1;
      const bool enters_procedure = edge.target != ir::no_id && edge.transfer != ir::Transfer::return_from_call &&
                                    (edge.transfer == ir::Transfer::call ||
                                     system.locations[edge.target].procedure != system.locations[id].procedure);
      if (enters_procedure) note_entry(edge);
    }
  }
  size = std::ranges::count(meeting_points, 1) + system.terms.size() / 16 + system.checks.size();
}

void ProgramInfo::note_entry(const ir::Edge& edge) {
  const ir::ProcedureId procedure = system.locations[edge.target].procedure;
  if (procedure == ir::no_id) return;
  for (const ir::VariableId local : system.procedures[procedure].locals) {
    const bool is_assigned =
        std::ranges::find(edge.assignments, local, &ir::Assignment::variable) != edge.assignments.end();
    if (!is_assigned && program.liveness.is_live(local, edge.target)) is_set_before_use[local] = false;
  }
}

ir::ProcedureId ProgramInfo::callee(ir::LocationId call) const {
  for (const ir::Edge& edge : system.locations[call].edges) {
    if (edge.transfer == ir::Transfer::call && edge.target != ir::no_id) return system.locations[edge.target].procedure;
  }
  return ir::no_id;
}

const std::vector<ir::VariableId>& ProgramInfo::dead_at(ir::LocationId location) {
  const auto [entry, is_new] = dead_.try_emplace(location);
  if (is_new) entry.value() = program.liveness.dead_at(location);
  return entry->second;
}

ProgramInfo::Reach ProgramInfo::reach(ir::LocationId location) {
  const auto [entry, is_new] = reaches_.try_emplace(location);
  if (!is_new) return entry->second;
  Reach& reach = entry.value();
  for (const ir::Term term : ir::cone(system.terms, ir::terms_of(system.locations[location]))) {
    if (!system.terms.sort(term).is_word()) continue;
    const auto [base, offset] = system.terms.displaced(term);
    if (base != system.term(cursor)) continue;
    reach.left = std::min(reach.left, static_cast<std::int64_t>(offset));
    reach.right = std::max(reach.right, static_cast<std::int64_t>(offset));
  }
  return reach;
}

}  // namespace brainscan::domains

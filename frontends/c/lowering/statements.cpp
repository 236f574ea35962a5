#include "frontends/c/lowering/statements.hpp"

#include <tsl/robin_set.h>

#include "frontends/c/lowering/accesses.hpp"
#include "frontends/c/lowering/arithmetic.hpp"
#include "frontends/c/lowering/expressions.hpp"
#include "frontends/c/lowering/intrinsics.hpp"
#include "frontends/c/lowering/objects.hpp"

// A label is a location that only leads on, until a statement starts there. The others go when the program is complete.
namespace brainscan::frontends::c {
namespace {

using ir::LocationId;
using ir::Term;

/// From this size on, the stack may not have room for an object.
constexpr ir::Word large_frame = ir::Word{1} << 16U;

LocationId location_of(Emitter& out, Label label) {
  LocationId& location = out.frames.back().labels[label].location;
  if (location == ir::no_id) location = out.new_location();
  return location;
}

/// Where a jump from the current scope must go, so that objects end and begin on its way to the label.
LocationId way_to(Emitter& out, Label label) {
  Frame& frame = out.frames.back();
  const Object* const scope = frame.procedure->scopes[label];
  const LocationId first_in_loop = frame.labels[label].next_location;
  if (first_in_loop == ir::no_id && !changes_scope(out, scope)) return location_of(out, label);
  const LocationId here = out.here();
  const Object* const own_scope = frame.scope;
  const LocationId way = out.new_location();
  out.is_reached() ? out.arrive(way) : out.enter(way);
  enter_scope(out, scope, true);
  const LocationId head = location_of(out, label);
  if (first_in_loop != ir::no_id) out.body.loops.push_back({head, first_in_loop, ir::no_id, out.here()});
  out.add_edge({.target = head});
  frame.scope = own_scope;
  out.enter(here);
  return way;
}

void lower_branch(Emitter& out, const Statement& statement, Term cost) {
  std::vector<ir::Location>& locations = out.unit.system.locations;
  const LocationId then = way_to(out, statement.target);
  const LocationId otherwise = way_to(out, statement.otherwise);
  const LocationId start = out.here();
  const std::size_t first_new = locations.size();
  branch(out, *statement.expression, then, otherwise, cost);
  if (out.is_in_library()) return;
  const auto note_outcomes = [&](ir::Location& location) {
    for (ir::Edge& edge : location.edges) {
      if (edge.target == then || edge.target == otherwise) edge.outcome = edge.target == then;
    }
  };
  note_outcomes(locations[start]);
  for (ir::Location& location : std::span(locations).subspan(first_new)) note_outcomes(location);
}

void select(Emitter& out, const Statement& selection, Term cost) {
  const Term value = out.word(value_of(out, *selection.expression));
  Term is_other = ir::Terms::yes;
  for (const auto& [word, label] : *selection.cases) {
    const Term matches = out.terms.eq(value, word);
    is_other = out.terms.bit_and(is_other, out.terms.bit_not(matches));
    out.add_edge({.guard = matches, .cost = cost, .target = way_to(out, label)});
  }
  out.leave({.guard = is_other, .cost = cost, .target = way_to(out, selection.otherwise)});
}

void leave_library(Emitter& out, const Statement& statement) {
  const Frame& frame = out.frames.back();
  ir::Edge edge{.target = frame.end};
  if (statement.expression != nullptr && frame.result.word == ir::no_id) {
    discard(out, *statement.expression, {});
  } else if (statement.expression != nullptr) {
    out.unit.assign(frame.result, value_of(out, *statement.expression), edge.assignments);
  }
  out.leave(std::move(edge));
}

/// What a procedure gives, which is 0 without an expression. A struct is copied to where the caller wants it.
Value result_of(Emitter& out, const Statement& statement, const Type* type) {
  const Value zero{{out.terms.constant(0, type->is_scalar() ? type->width() : ir::word_width)}};
  if (statement.expression == nullptr) return zero;
  if (type->is_scalar()) return value_of(out, *statement.expression);
  if (type->is_void()) {
    discard(out, *statement.expression, {});
  } else {
    out.stack.push_back({{.base = out.unit.system.term(out.body.result_address),
                          .start = Address::Start::unassigned,
                          .is_inside = true}});
    evaluate(out, *statement.expression);
    store_top(out, type, statement.position, {}, true);
  }
  return zero;
}

void leave_procedure(Emitter& out, const Statement& statement, Term cost) {
  Unit& unit = out.unit;
  const Procedure& procedure = *out.frames.back().procedure;
  const Type* const type = procedure.type->target;
  const bool is_entry = &procedure == unit.program.entry;
  const bool is_main = is_entry && unit.source.entry.empty();
  if (unit.is_c() && (statement.expression == nullptr || type->is_void()) && out.is_reached()) {
    if (procedure.name != "main") out.body.bare_returns.emplace_back(out.here(), statement.position);
    // C only promises that for the closing brace of `int main`.
    if (is_main && (type->is_void() || statement.is_step))
      unit.assume("where main gives no result, the exit code is 0");
  }
  const Value result = result_of(out, statement, type);
  const Term return_address = unit.system.term(out.body.return_address);
  const Term ends_program = !is_entry             ? ir::Terms::no
                            : procedure.is_called ? out.terms.eq(return_address, 0)
                                                  : ir::Terms::yes;
  if (is_entry) {
    const Term code =
        is_main || !type->is_scalar() ? out.word(result) : converted(out, result, type, unit.program.types.word);
    ir::Edge exit = exit_edge(out, code, is_main ? statement.position : ir::Position{}, ends_program);
    exit.cost = cost;
    if (!is_main) exit.effect.operands.push_back(ir::Terms::yes);
    out.add_edge(std::move(exit));
  }
  ir::Edge edge{.guard = out.terms.bit_not(ends_program),
                .cost = cost,
                .computed_target = return_address,
                .transfer = ir::Transfer::return_from_call};
  if (ends_program != ir::Terms::yes) {
    edge.assignments = release_all(out);
    if (type->is_scalar())
      unit.assign(unit.result(type->width(), unit.carriers.of_result(procedure)), result, edge.assignments);
  }
  out.leave(std::move(edge));
}

void place_label(Emitter& out, Label label) {
  const LocationId location = location_of(out, label);
  out.add_edge({.target = location});
  Frame::Target& target = out.frames.back().labels[label];
  target.is_jumped_back_to ? out.arrive(location) : out.enter(location);
  target.next_location = static_cast<LocationId>(out.unit.system.locations.size());
}

/// What follows such a label is reached, although no edge may lead there yet when it is lowered.
void find_backward_jumps(const std::vector<Statement>& statements, std::vector<Frame::Target>& labels) {
  tsl::robin_set<Label> ahead;
  const auto note = [&](Label label) { labels[label].is_jumped_back_to |= !ahead.contains(label); };
  for (auto statement = statements.rbegin(); statement != statements.rend(); ++statement) {
    const Statement::Kind kind = statement->kind;
    if (kind == Statement::Kind::label) ahead.insert(statement->target);
    if (kind == Statement::Kind::jump || kind == Statement::Kind::branch) note(statement->target);
    if (kind == Statement::Kind::branch || kind == Statement::Kind::select) note(statement->otherwise);
    if (kind != Statement::Kind::select) continue;
    for (const auto& [word, label] : *statement->cases) note(label);
  }
}

void lower(Emitter& out, const Statement& statement) {
  enter_scope(out, statement.scope, false);
  if (statement.kind == Statement::Kind::label) return place_label(out, statement.target);
  // The library's loops are entered at their heads, so what is not reached yet never will be.
  if (out.is_in_library() && !out.is_reached()) return;
  const Term cost = out.begin_statement(statement);
  const std::size_t earlier_loops = out.body.loops.size();
  switch (statement.kind) {
    case Statement::Kind::jump: out.leave({.cost = cost, .target = way_to(out, statement.target)}); break;
    case Statement::Kind::branch: lower_branch(out, statement, cost); break;
    case Statement::Kind::select: select(out, statement, cost); break;
    case Statement::Kind::leave:
      out.is_in_library() ? leave_library(out, statement) : leave_procedure(out, statement, cost);
      break;
    default:
      if (statement.expression != nullptr) discard(out, *statement.expression, cost);
  }
  // A loop ends after its condition.
  for (Loop& loop : std::span(out.body.loops).subspan(earlier_loops))
    loop.end = std::min(loop.end, static_cast<LocationId>(out.unit.system.locations.size()));
}

void add_parameters(Emitter& out, const Procedure& procedure) {
  Body& body = out.body;
  for (const Object* parameter : procedure.parameters) {
    const Holder holder = slot_of(out, *parameter).holder;
    body.parameters.push_back(holder.word);
    for (const ir::VariableId partner : holder.partners) {
      if (partner != ir::no_id) body.parameters.push_back(partner);
    }
  }
  const auto add_hidden = [&](std::string name) {
    return out.add_local({.name = std::move(name), .sort = {ir::word_width}, .is_hidden = true}).word;
  };
  if (procedure.type->is_variadic) body.extra_arguments = body.parameters.emplace_back(add_hidden("extra_arguments"));
  if (procedure.type->target->is_record())
    body.result_address = body.parameters.emplace_back(add_hidden("result_address"));
  body.return_address = add_hidden("return_address");
}

}  // namespace

void lower_statements(Emitter& out, const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) lower(out, statement);
}

void lower_block(Emitter& out, const Expression& block, bool is_used) {
  out.advance({.assignments = out.spill(Reads::locals)});
  const Object* const scope = out.frames.back().scope;
  out.nested([&] { lower_statements(out, *block.statements); });
  const Expression* const last = block.operands[1];
  if (last != nullptr && is_used) {
    evaluate(out, *last);
  } else {
    if (last != nullptr) discard(out, *last, {});
    out.stack.emplace_back();
  }
  // A pointer may outlive its object here, so it is no longer known to point into a live block.
  if (Address& result = out.stack.back(); result.block_size != 0) result = out.unit.blocks.joined(result);
  out.advance({.assignments = out.spill(Reads::locals)});
  enter_scope(out, scope, false);
}

Body lower_procedure(Unit& unit, const Procedure& procedure) {
  Emitter out(unit, &procedure);
  out.frames.back().labels.resize(procedure.scopes.size());
  find_backward_jumps(procedure.body, out.frames.back().labels);
  for (const std::vector<Statement>* block : procedure.blocks) find_backward_jumps(*block, out.frames.back().labels);
  // Engines do better with constant addresses, which the outermost objects of a run can have.
  if (&procedure == unit.program.entry && !procedure.is_called && !procedure.has_named_labels) {
    for (const Object* object = procedure.body.back().scope; object != nullptr; object = object->outer) {
      if (object->is_in_memory() && !object->type->is_variable()) make_lasting(out, *object);
      if (object->type->size > large_frame) unit.assume("memory does not run out");
    }
  }
  add_parameters(out, procedure);
  enter_scope(out, procedure.parameters.empty() ? nullptr : procedure.parameters.back(), false);
  lower_statements(out, procedure.body);
  return std::move(out).finish();
}

}  // namespace brainscan::frontends::c

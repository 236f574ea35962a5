#include "frontends/cstar/lowering/lower.hpp"

#include <algorithm>

#include "frontends/cstar/lowering/assignment.hpp"
#include "frontends/cstar/lowering/block_numbers.hpp"
#include "frontends/cstar/lowering/drift.hpp"
#include "frontends/cstar/lowering/expressions.hpp"
#include "frontends/cstar/lowering/link.hpp"
#include "frontends/cstar/lowering/statements.hpp"
#include "frontends/cstar/lowering/tidy.hpp"
#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

Address initial_value(Emitter& out, const Global& global) {
  if (global.initialiser.empty()) return {out.unit.constant(0)};
  Expressions expressions(out);
  for (const Instruction& instruction : global.initialiser) expressions.lower(instruction);
  const std::vector<ir::Check>& checks = out.unit.system.checks;
  if (!checks.empty()) throw SourceError(checks.front().position, "the initialiser divides by zero");
  const Value value = out.pop();
  out.unit.warnings.expect(global.type, value.type, global.position);
  return value;
}

void add_globals(Unit& unit) {
  Emitter out(unit, ir::no_id);
  unit.globals.reserve(unit.program.globals.size());
  for (const Global& global : unit.program.globals) {
    Symbol symbol{global.type, global.position};
    if (global.type.is_array()) {
      symbol.value = unit.memory.add_zeros(unit.program.types.size_of(global.type));
    } else {
      const Address value = initial_value(out, global);
      symbol.variable = unit.system.add_variable(
          {.name = std::string(global.name), .sort = {ir::word_width}, .initial = value.word(out.terms)});
      if (value.offset) unit.moved_globals.emplace_back(symbol.variable, value);
      symbol.value = {unit.system.term(symbol.variable)};
    }
    if (!unit.globals.try_emplace(global.name, symbol).second) {
      throw SourceError(global.position, "the variable " + quoted(global.name) + " is declared twice");
    }
  }
}

bool calls_main(const Procedure* procedure) {
  return std::ranges::any_of(procedure->body, [](const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::call && instruction.name == "main";
  });
}

void pass_arguments(Unit& unit, const Body& body, ir::Origin& origin) {
  const Procedure& main = *unit.procedures.definitions()[unit.procedures.main()];
  if (main.parameters.size() > 2 || main.is_variadic) {
    throw SourceError(main.position, "'main' takes nothing, or argc and argv");
  }
  if (main.parameters.empty()) return;
  const std::vector<std::string>& given = unit.source.arguments;
  unit.system.variables[body.parameters[0]].initial = unit.constant(given.size() + 1);
  std::string listed;
  for (const std::string& argument : given) listed += " " + quoted(argument);
  origin.assumptions.push_back(given.empty() ? "main gets no arguments" : "main gets the arguments" + listed);
  if (main.parameters.size() < 2) return;

  std::vector<ir::Word> strings;
  const auto add = [&](std::string_view text) {
    strings.push_back(unit.system.terms[unit.memory.add_string(text).base].value);
  };
  add(unit.source.files.front().name);
  std::ranges::for_each(given, add);
  strings.push_back(0);
  unit.system.variables[body.parameters[1]].initial = unit.memory.add_words(strings).base;
}

}  // namespace

ir::System lower(const Program& program, const Source& source, ir::Origin& origin) {
  Unit unit(program, source, origin);
  ir::System& system = unit.system;
  const std::vector<const Procedure*>& definitions = unit.procedures.definitions();
  add_globals(unit);
  unit.result = system.add_variable({.name = "result",
                                     .sort = {ir::word_width},
                                     .initial = unit.constant(0),
                                     .is_register = true,
                                     .is_hidden = true});
  const ir::ProcedureId main_id = unit.procedures.main();
  unit.exited = system.add_location({.position = definitions[main_id]->end, .procedure = main_id});
  unit.is_main_called = std::ranges::any_of(definitions, calls_main);

  std::vector<Body> bodies;
  bodies.reserve(definitions.size());
  for (ir::ProcedureId id = 0; id < definitions.size(); ++id) {
    system.procedures.push_back({.name = std::string(definitions[id]->name)});
    const Body& body = bodies.emplace_back(lower_procedure(unit, id));
    system.procedures[id].entry = body.begin;
    check_definite_assignment(system, body);
  }
  const Body& main = bodies[main_id];
  system.entry = main.begin;
  pass_arguments(unit, main, origin);
  unit.memory.finish();
  track_drift(unit, bodies);
  limit_block_numbers(unit, bodies);
  const bool is_recursive = link_calls(system, bodies);

  tidy(system);

  if (unit.next_descriptor != ir::no_id) origin.assumptions.emplace_back("open succeeds");
  if (is_recursive || unit.memory.grows()) origin.assumptions.emplace_back("memory does not run out");

  if (program.has_local_arrays) origin.assumptions.emplace_back("system calls find zeros in new local arrays");
  std::ranges::stable_sort(origin.warnings, is_before, &ir::Diagnostic::position);
  return std::move(system);
}

}  // namespace brainscan::frontends::cstar

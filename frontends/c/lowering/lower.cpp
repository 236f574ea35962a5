#include "frontends/c/lowering/lower.hpp"

#include <algorithm>

#include "frontends/c/lowering/assignment.hpp"
#include "frontends/c/lowering/block_numbers.hpp"
#include "frontends/c/lowering/debug_info.hpp"
#include "frontends/c/lowering/expressions.hpp"
#include "frontends/c/lowering/link.hpp"
#include "frontends/c/lowering/objects.hpp"
#include "frontends/c/lowering/statements.hpp"
#include "frontends/c/lowering/tidy.hpp"
#include "frontends/c/syntax/errors.hpp"

namespace brainscan::frontends::c {
namespace {

using ir::Word;

/// A string is bytes in C, and words padded with zeros in C*.
void initialise_text(Unit& unit, const Address& block, std::string_view text) {
  const Word size = unit.program.types.character->size;
  for (Word offset = 0; offset < text.size(); offset += size) {
    Word word = 0;
    for (Word byte = std::min(size, text.size() - offset); byte-- > 0;)
      word = (word << 8U) | static_cast<unsigned char>(text[offset + byte]);
    unit.memory.initialise({block.base, unit.constant(offset)}, size,
                           {unit.system.terms.constant(word, static_cast<ir::Width>(size * 8))});
  }
}

void initialise(Emitter& out, const Object& object) {
  Unit& unit = out.unit;
  const Slot slot = slot_of(out, object);
  if (object.text) return initialise_text(unit, *slot.value, *object.text);
  for (const Initial& initial : object.initials) {
    const Value value = value_of(out, *initial.value);
    if (object.is_in_memory()) {
      unit.memory.initialise({slot.value->base, unit.constant(initial.offset)}, initial.value->type->size,
                             unit.blocks.joined(value));
      continue;
    }
    Assignments assignments;
    unit.assign(slot.holder, value, assignments);
    for (const auto& [variable, term] : assignments) unit.system.variables[variable].initial = term;
  }
}

void pass_arguments(Unit& unit, const Procedure& main) {
  if (main.parameters.empty()) return;
  const auto set = [&](std::size_t parameter, Word word) {
    ir::Variable& variable = unit.system.variables[unit.slots[main.parameters[parameter]->id].holder.word];
    variable.initial = unit.system.terms.constant(word, variable.sort.width);
  };
  std::vector<std::string> arguments = unit.source.arguments;
  std::string listed;
  for (const std::string& argument : arguments) listed += " " + in_quotes(argument);
  unit.assume(arguments.empty() ? "main gets no arguments" : "main gets the arguments" + listed);
  arguments.insert(arguments.begin(), unit.source.files.front().name);
  set(0, arguments.size());
  if (main.parameters.size() < 2) return;

  const auto add_block = [&](const std::string& name, Word element_size, Word length) {
    const Type element{.size = element_size};
    const Type array{.kind = Type::Kind::array, .size = element_size * length, .target = &element};
    const Address block = unit.blocks.add_lasting(array.size, Address::Start::zeros);
    unit.explanations->add_object(block.base, {.name = name, .type = &array});
    return block;
  };
  const Address vector = add_block("argv", word_bytes, arguments.size() + 1);
  const Word size = unit.program.types.character->size;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Address block = add_block("argv[" + std::to_string(index) + "]", size, arguments[index].size() / size + 1);
    initialise_text(unit, block, arguments[index]);
    unit.memory.initialise({vector.base, unit.constant(index * word_bytes)}, word_bytes, {block.base});
  }
  set(1, unit.system.terms[vector.base].value);
}

/// For --entry: each parameter takes its type's bytes from the input.
void choose_arguments(Unit& unit, const Procedure& entry) {
  ir::System& system = unit.system;
  const auto add_location = [&] { return system.add_location({.position = entry.position, .procedure = entry.id}); };
  const ir::LocationId body = system.entry;
  ir::LocationId at = system.entry = add_location();
  for (const Object* parameter : entry.parameters) {
    const ir::LocationId chosen = add_location();
    ir::Term value = unit.input.add_choice(at, chosen, parameter->type->size);
    if (parameter->type->is_boolean()) value = system.terms.zext(system.terms.ne(value, 0), parameter->type->width());
    at = add_location();
    system.add_edge(chosen, {.assignments = {{unit.slots[parameter->id].holder.word, value}}, .target = at});
  }
  system.add_edge(at, {.target = body});
  unit.assume("a run starts at " + std::string(entry.name) +
              (entry.parameters.empty() ? "" : ", whose parameters take their bytes from the input, least first"));
}

/// Such as "integer(32, 8)": the kind of the result, and the width of each parameter.
std::string signature_of(const Procedure& entry) {
  const Type& result = *entry.type->target;
  std::string text = result.is_integer() ? "integer(" : result.is_scalar() ? "pointer(" : "void(";
  for (const Object* parameter : entry.parameters)
    text += (text.ends_with('(') ? "" : ", ") + std::to_string(parameter->type->width());
  return text + ')';
}

}  // namespace

ir::System lower(const Program& program, const Source& source, ir::Origin& origin) {
  Unit unit(program, source, origin);
  ir::System& system = unit.system;
  const Procedure& entry = *program.entry;
  Emitter constants(unit, nullptr);
  for (const Object& object : program.objects) {
    if (object.storage == Object::Storage::lasting && !object.is_library && !object.name.empty() && object.is_defined)
      slot_of(constants, object);
  }
  unit.exited = system.add_location({.position = entry.end, .procedure = entry.id});

  std::vector<Body> bodies;
  bodies.reserve(program.definitions.size());
  for (const Procedure* procedure : program.definitions) {
    system.procedures.push_back({.name = std::string(procedure->name)});
    const Body& body = bodies.emplace_back(lower_procedure(unit, *procedure));
    system.procedures.back().entry = body.begin;
    check_definite_assignment(system, body);
  }
  system.entry = bodies[entry.id].begin;
  source.entry.empty() ? pass_arguments(unit, entry) : choose_arguments(unit, entry);
  // An initialiser may name further literals.
  for (std::size_t index = 0; index < unit.uninitialised.size(); ++index)
    initialise(constants, *unit.uninitialised[index]);  // NOLINT(modernize-loop-convert)
  unit.explanations->block_sizes = unit.blocks.finish();
  unit.explanations->counter = unit.blocks.counter();
  unit.memory.finish(unit.explanations->block_sizes);
  limit_block_numbers(unit, bodies);
  const bool is_recursive =
      link_calls(system, bodies, source.entry.empty() || entry.type->target->is_void() ? ir::no_id : entry.id);
  tidy(system, unit.exited);

  for (const std::string& assumption : program.assumptions) unit.assume(assumption);
  if (is_recursive || unit.blocks.counter() != ir::no_id) unit.assume("memory does not run out");
  if (unit.facts.does_order_matter) unit.assume("operands and arguments are evaluated from left to right");
  if (!source.entry.empty()) origin.dialect.emplace_back("entry", signature_of(entry));
  origin.has_coded_input = program.has_coded_input;
  origin.explainer = unit.explanations;
  origin.debug_info = std::make_shared<const ir::DebugInfo>(debug_info_of(unit));
  return std::move(system);
}

}  // namespace brainscan::frontends::c

#include "frontends/cstar/lowering/symbols.hpp"

#include <algorithm>
#include <array>

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

struct BuiltinProcedure {
  enum class Definition : std::uint8_t {
    draws_warning,
    is_ignored,  ///< Selfie has a body for the sake of C compilers.
    wins,
  };

  std::string_view name;
  Builtin builtin;
  Type result;
  std::size_t arguments;
  Definition definition;
};

using Definition = BuiltinProcedure::Definition;

constexpr std::array<BuiltinProcedure, 12> builtins{{
    {"exit", Builtin::exit, void_type, 1, Definition::draws_warning},
    {"read", Builtin::read, integer_type, 3, Definition::draws_warning},
    {"write", Builtin::write, integer_type, 3, Definition::draws_warning},
    {"open", Builtin::open, integer_type, 3, Definition::draws_warning},
    {"malloc", Builtin::allocate, pointer_type, 1, Definition::draws_warning},
    {"zalloc", Builtin::allocate, pointer_type, 1, Definition::is_ignored},
    {"hypster_switch", Builtin::switch_context, pointer_type, 2, Definition::is_ignored},
    {"var_start", Builtin::var_start, void_type, 1, Definition::is_ignored},
    {"var_arg", Builtin::var_arg, integer_type, 1, Definition::is_ignored},
    {"var_end", Builtin::var_end, void_type, 1, Definition::is_ignored},
    {"assert", Builtin::assertion, void_type, 1, Definition::wins},
    {"assume", Builtin::assumption, void_type, 1, Definition::wins},
}};

const BuiltinProcedure* builtin_named(std::string_view name) {
  const auto* const found = std::ranges::find(builtins, name, &BuiltinProcedure::name);
  return found == builtins.end() ? nullptr : found;
}

std::string redefinition(const Procedure& procedure) {
  return "redefinition of procedure " + quoted(procedure.name) + " ignored";
}

}  // namespace

void Warnings::expect(Type expected, Type found, ir::Position position) {
  if (expected.matches(found)) return;
  add(position, "type mismatch, " + types_->describe(expected) + " expected but " + types_->describe(found) + " found");
}

ProcedureTable::ProcedureTable(const Program& program, bool strict, Warnings& warnings) : strict_(strict) {
  entries_.reserve(program.procedures.size());
  for (const Procedure& procedure : program.procedures) add(procedure, warnings);
  for (const Procedure& procedure : program.procedures) {
    const auto entry = entries_.find(procedure.name);
    if (entry != entries_.end() && entry->second.definition == ir::no_id) {
      note_extension(strict, procedure.position, "a prototype without a definition");
    }
  }
  const auto main = entries_.find("main");
  if (main == entries_.end() || main->second.definition == ir::no_id) {
    throw SourceError({.offset = 0}, "the program has no procedure 'main'");
  }
  main_ = main->second.definition;
  warnings.expect(integer_type, main->second.first->type, main->second.first->position);
}

void ProcedureTable::add(const Procedure& procedure, Warnings& warnings) {
  if (const auto* builtin = builtin_named(procedure.name); builtin && builtin->definition != Definition::wins) {
    if (builtin->definition == Definition::is_ignored) return;
    if (procedure.has_body) return warnings.add(procedure.position, redefinition(procedure));
    return warnings.expect(builtin->result, procedure.type, procedure.position);
  }
  Entry& entry = entries_.try_emplace(procedure.name, Entry{&procedure}).first.value();
  const bool is_defined = entry.definition != ir::no_id;
  if (procedure.has_body && is_defined) return warnings.add(procedure.position, redefinition(procedure));
  warnings.expect((is_defined ? definitions_[entry.definition] : entry.first)->type, procedure.type,
                  procedure.position);
  if (!procedure.has_body) return;
  if (procedure.parameters.size() != entry.first->parameters.size() ||
      procedure.is_variadic != entry.first->is_variadic) {
    throw SourceError(procedure.position,
                      "the number of parameters of " + quoted(procedure.name) + " differs from its prototype's");
  }
  entry.definition = static_cast<ir::ProcedureId>(definitions_.size());
  definitions_.push_back(&procedure);
}

Callee ProcedureTable::callee(std::string_view name, ir::Position call) const {
  const auto entry = entries_.find(name);
  if (entry == entries_.end() || entry->second.definition == ir::no_id) {
    if (const auto* builtin = builtin_named(name)) {
      if (builtin->definition == Definition::wins) note_extension(strict_, call, "the built-in " + quoted(name));
      return {.builtin = builtin->builtin, .result = builtin->result, .arguments = builtin->arguments};
    }
    if (entry == entries_.end()) refuse_undeclared(call, "procedure", name);
    throw SourceError(call, "the procedure " + quoted(name) + " is declared but never defined");
  }
  const Procedure& first = *entry->second.first;
  if (is_before(call, first.position) && name != "main") {
    throw SourceError(call, "the procedure " + quoted(name) + " is called before it is declared; add a prototype");
  }
  // Where prototype and definition differ, selfie goes by the one that it has seen last.
  const Procedure& definition = *definitions_[entry->second.definition];
  return {.procedure = entry->second.definition,
          .result = is_before(call, definition.position) ? first.type : definition.type,
          .arguments = first.parameters.size(),
          .is_variadic = first.is_variadic};
}

}  // namespace brainscan::frontends::cstar

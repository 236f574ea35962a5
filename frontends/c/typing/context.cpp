#include "frontends/c/typing/context.hpp"

#include <algorithm>

#include "frontends/c/typing/calls.hpp"

namespace brainscan::frontends::c {
namespace {

constexpr std::size_t most_errors = 50;

}  // namespace

Context::Context(const Source& given, Dialect its_dialect, Program& made, ir::Origin& its_origin)
    : source(given),
      dialect(its_dialect),
      program(made),
      types(made.types),
      origin(its_origin),
      nodes(made),
      rules(dialect.is_c() ? c_rules(*this) : cstar_rules(*this)),
      library(*this) {}

Names Context::survey(const Tokens& tokens) {
  Names own_procedures;
  Names statics;
  bool is_static = false;
  for (const Token* token = &tokens[1]; token->kind != Token::Kind::end; ++token) {
    if (token->kind == Token::Kind::name && !token[1].is("(")) defined_variables.insert(token->text);
    is_static = (dialect.is_c() && token->is("static")) || (is_static && !token->is(";") && !token->is("{"));
    if (is_static && token->kind == Token::Kind::name) statics.insert(token->text);
    if (!token->is("(") && !token->is("{")) continue;
    // As in `int (abs)(int x)`.
    const bool is_wrapped =
        token->is("(") && token[1].kind == Token::Kind::name && token[2].is(")") && token[3].is("(");
    const Token& name = is_wrapped ? token[1] : before(*token);
    if (is_wrapped && is_static) statics.insert(name.text);
    token = closing(is_wrapped ? token + 3 : token);
    if (token->kind == Token::Kind::end) break;
    // Old C declares the parameters between the parenthesis and the body.
    const bool has_body =
        token[1].is("{") || (dialect.is_c() && (token[1].kind <= Token::Kind::type_word || token[1].is("struct")));
    if (name.kind == Token::Kind::name && token->is(")") && has_body && !is_definition_ignored(name.text, dialect))
      (statics.contains(name.text) ? own_procedures : defined_procedures).insert(procedure_name(name.text, dialect));
  }
  return own_procedures;
}

void Context::warn(ir::Position position, std::string message) {
  if (!program.is_reading_library) origin.warnings.push_back({position, std::move(message)});
}

void Context::report(const SourceError& error) {
  if (errors_.size() < most_errors && std::ranges::count(errors_, error.position, &ir::Diagnostic::position) == 0)
    errors_.push_back({error.position, error.what()});
  if (errors_.size() >= most_errors || dynamic_cast<const FatalError*>(&error) != nullptr) throw_errors();
}

void Context::assume(std::string_view assumption) {
  if (std::ranges::count(program.assumptions, assumption) == 0) program.assumptions.emplace_back(assumption);
}

void Context::throw_errors() {
  std::ranges::stable_sort(errors_, is_before, &ir::Diagnostic::position);
  FatalError all(errors_[0].position, errors_[0].message);
  all.further_errors.assign(errors_.begin() + 1, errors_.end());
  throw all;  // NOLINT(misc-throw-by-value-catch-by-reference)
}

void Context::check_call(const Expression& call) {
  const Procedure& callee = *call.procedure;
  if (!callee.is_defined) {
    if (excused.contains(callee.name)) return;
    throw SourceError(call.position,
                      "the procedure " + in_quotes(callee.name) + " is not defined where this call can see it");
  }
  const Type* const result = callee.type->target;
  if (dialect.is_c() && !result->is_void() && !are_compatible(result, call.type)) {
    throw SourceError(call.position, in_quotes(callee.name) + " gives " + in_quotes(result->describe()) +
                                         ", but is called before it is declared; add a prototype");
  }
  check_argument_count(callee.name, callee.parameters.size(), callee.type->is_variadic, call.arguments->size(),
                       call.position);
  const auto is_narrow = [](Operand argument) {
    return argument->type->size != word_bytes || !argument->type->is_scalar();
  };
  if (callee.type->is_variadic &&
      std::any_of(call.arguments->begin() + std::ssize(callee.parameters), call.arguments->end(), is_narrow))
    throw SourceError(call.position,
                      in_quotes(callee.name) + " has '...', but is called before it is declared; add a prototype");
  for (std::size_t index = 0; index < callee.parameters.size(); ++index)
    rules->passed(callee.parameters[index]->type, (*call.arguments)[index]);
}

void Context::find_entry() {
  const std::string_view name = source.entry.empty() ? std::string_view("main") : source.entry;
  const auto found = std::ranges::find(program.definitions, name, &Procedure::name);
  if (found == program.definitions.end()) {
    if (!errors_.empty()) return;
    throw SourceError(
        {.offset = 0},
        "the program has no procedure " + in_quotes(name) +
            (source.entry.empty() && !program.definitions.empty() ? "; --entry names another to start at" : ""));
  }
  const Procedure& entry = *(program.entry = *found);
  if (source.entry.empty()) {
    if (!dialect.is_c()) expect_type(*this, types.word, entry.type->target, entry.position);
    const std::vector<Object*>& parameters = entry.parameters;
    const auto is_argv = [&](const Type* type) {
      return type->is_pointer() && are_compatible(type->target, types.pointer_to(types.character));
    };
    if (parameters.size() > 2 || entry.type->is_variadic ||
        (!parameters.empty() && !parameters[0]->type->is_scalar()) ||
        (dialect.is_c() && parameters.size() == 2 && !is_argv(parameters[1]->type))) {
      throw SourceError(entry.position, "'main' takes nothing, or argc and argv");
    }
  }
  for (const Object* parameter : entry.parameters) {
    if (!source.entry.empty() && (!parameter->type->is_integer() || entry.type->is_variadic))
      throw SourceError(parameter->position, "the parameters of a procedure to start at must be integers");
  }
  if (entry.type->target->is_record())
    throw SourceError(entry.position, "a procedure to start at cannot give a struct");
}

void Context::finish() {
  const auto reporting = [&](const auto& check) {
    try {
      check();
    } catch (const SourceError& error) {
      report(error);
    }
  };
  for (const Operand call : calls_to_check) reporting([&] { check_call(*call); });
  for (const Operand use : uses_of_externs) {
    if (!use->object->is_defined && !excused.contains(use->object->name))
      report({use->position, "the variable " + in_quotes(use->object->name) + " is declared but never defined"});
  }
  for (const Procedure& procedure : program.procedures) {
    if (!procedure.is_defined)
      reporting([&] { dialect.note_extension(procedure.position, "a prototype without a definition"); });
  }
  reporting([&] { find_entry(); });
  if (!errors_.empty()) throw_errors();
  library.configure();
  punning.conclude(program);
  std::ranges::stable_sort(origin.warnings, is_before, &ir::Diagnostic::position);
}

}  // namespace brainscan::frontends::c

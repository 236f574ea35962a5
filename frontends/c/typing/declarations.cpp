#include "frontends/c/typing/declarations.hpp"

#include <algorithm>

#include "frontends/c/typing/builder.hpp"
#include "frontends/c/typing/calls.hpp"

namespace brainscan::frontends::c {
namespace {

[[noreturn]] void refuse_twice(const Declared& declared) {
  throw SourceError(
      declared.position,
      (declared.type->is_procedure() || declared.storage == StorageClass::of_typedef ? "" : "the variable ") +
          in_quotes(declared.name) + " is declared twice");
}

[[noreturn]] void refuse_conflict(const Declared& declared) {
  throw SourceError(declared.position, in_quotes(declared.name) + " was declared with another type before");
}

}  // namespace

Entity Declarations::linked(Scopes::Space space, const Declared& declared) const {
  if (const Entity* here = builder_.scopes.find_here(space, declared.name)) return *here;
  const Entity* const visible = builder_.scopes.find(space, declared.name);
  if (visible != nullptr &&
      (visible->procedure != nullptr || (visible->object != nullptr && visible->object->has_linkage)))
    return *visible;
  if (declared.storage == StorageClass::of_static || builder_.is_library || !context_.dialect.is_c()) return {};
  const auto external = context_.externals.find(declared.name);
  return external == context_.externals.end() ? Entity{} : external->second;
}

void Declarations::link(Scopes::Space space, const Declared& declared, const Entity& entity) {
  const bool is_known_here = builder_.scopes.find(space, declared.name) != nullptr && builder_.scopes.depth() == 0;
  builder_.scopes.declare(space, declared.name, entity);
  if (declared.storage != StorageClass::of_static && !builder_.is_library && !is_known_here)
    context_.externals.try_emplace(declared.name, entity);
}

void Declarations::declare_type(const Declared& declared) {
  require_supported(declared.type, declared.first->position);
  if (const Entity* earlier = builder_.scopes.find_here(Scopes::ordinary, declared.name)) {
    if (earlier->type == nullptr) refuse_twice(declared);
    if (!are_compatible(earlier->type, declared.type)) refuse_conflict(declared);
  }
  builder_.scopes.declare(Scopes::ordinary, declared.name, {.type = declared.type, .is_const = declared.is_const});
}

Object* Declarations::declare_lasting(const Declared& declared, bool has_initialiser) {
  const bool is_own = builder_.scopes.depth() > 0 && declared.storage == StorageClass::of_static;
  if (declared.type->is_variable())
    throw SourceError(declared.position, "the size of a static array must be a constant");
  const Entity earlier = is_own ? Entity{} : linked(Scopes::ordinary, declared);
  Object* object = earlier.object;
  const bool is_taken = builder_.scopes.find_here(Scopes::ordinary, declared.name) != nullptr;
  if (object == nullptr ? is_taken || earlier.procedure != nullptr
                        : !context_.dialect.is_c() || object->storage != Object::Storage::lasting ||
                              (has_initialiser && object->has_initialiser)) {
    refuse_twice(declared);
  }
  if (object == nullptr) {
    object = context_.nodes.new_object({.name = declared.name,
                                        .type = declared.type,
                                        .position = declared.position,
                                        .storage = Object::Storage::lasting,
                                        .is_const = declared.is_const,
                                        .is_read_only = declared.is_const,
                                        .is_defined = false,
                                        .has_linkage = !is_own,
                                        .is_library = builder_.is_library});
  } else if (!are_compatible(object->type, declared.type)) {
    refuse_conflict(declared);
  }
  if (declared.type->is_complete) object->type = declared.type;
  if (declared.storage != StorageClass::of_extern || has_initialiser) {
    object->is_defined = true;
    object->position = declared.position;
  }
  link(Scopes::ordinary, declared, {.object = object});
  return object;
}

Object* Declarations::declare_automatic(const Declared& declared) {
  if (builder_.scopes.find_here(Scopes::ordinary, declared.name) != nullptr) refuse_twice(declared);
  if (!builder_.statements.is_at_start())
    context_.dialect.note_extension(declared.position, "a declaration after a statement");
  Object* const object = context_.nodes.new_object({.name = declared.name,
                                                    .type = declared.type,
                                                    .position = declared.position,
                                                    .is_const = declared.is_const,
                                                    .is_library = builder_.is_library});
  builder_.scopes.declare(Scopes::ordinary, declared.name, {.object = object});
  builder_.scopes.bring_to_life(*object);
  // The length is checked even if no statement follows in the block.
  if (declared.type->is_variable()) builder_.statements.add_empty(declared.position);
  return object;
}

void Declarations::declare(const Token& last) {
  builder_.declarators.require_name(last);
  const Declared declared = builder_.declarators.take();
  last_object_ = nullptr;
  last_start_ = declared.first;
  if (declared.type->is_procedure() && declared.storage != StorageClass::of_typedef) {
    declare_procedure(declared);
    return;
  }
  if (declared.lengths != nullptr) builder_.statements.add_step(declared.lengths, declared.first->position);
  if (declared.storage == StorageClass::of_typedef) return declare_type(declared);
  builder_.declarators.require_value_type(declared);
  const bool has_initialiser = after(last).is("=");
  if (!declared.type->is_complete && declared.storage != StorageClass::of_extern) {
    if (!context_.dialect.is_c()) refuse_construct(last.position, "an array without a size");
    if (!has_initialiser || !declared.type->is_array()) context_.types.array_of(declared.type, 1, declared.position);
  }
  last_object_ = builder_.scopes.depth() == 0 || declared.storage != StorageClass::none
                     ? declare_lasting(declared, has_initialiser)
                     : declare_automatic(declared);
}

void Declarations::begin_initialiser(const Token& equals) {
  if (last_object_ == nullptr) throw SourceError(equals.position, "only a variable can have an initialiser");
  if (last_object_->type->is_variable())
    throw SourceError(equals.position, "an array of variable length cannot have an initialiser");
  if (last_object_->type->is_array() && !context_.dialect.is_c())
    refuse_construct(equals.position, "an initialiser for an array");
  if (builder_.scopes.depth() > 0)
    context_.dialect.note_extension(equals.position, "an initialiser for a local variable");
  builder_.initialisers.begin(last_object_, &equals, last_start_->position);
}

void Declarations::end_initialiser(const Token& last) {
  const Token* token = &after(*builder_.initialisers.equals());
  const Operand initialised = builder_.initialisers.end(builder_.initialisers.start());
  if (initialised->object->storage != Object::Storage::lasting)
    return builder_.statements.add_step(initialised, initialised->position);
  if (!context_.dialect.is_strict) return;
  const ir::Position position = token->position;
  if (token->is("(") && token[1].kind == Token::Kind::type_word) token = closing(token) + 1;
  if (token->is("-")) ++token;
  if (token != &last || last.kind == Token::Kind::string)
    context_.dialect.note_extension(position, "an initialiser other than a number");
}

void Declarations::static_assertion(const Token& /*last*/) {
  const Operand condition = builder_.expressions.take_constant("a static assertion");
  if (*condition->folded == 0) throw SourceError(condition->position, "the static assertion fails");
}

// Procedures.

void Declarations::match_procedure(const Procedure& earlier, const Declared& declared, bool is_definition) {
  const Type* const type = earlier.type;
  if (!context_.dialect.is_c()) {
    expect_type(context_, type->target, declared.type->target, declared.position);
    if (is_definition && type->has_prototype &&
        (type->parameters.size() != declared.parameters.size() || type->is_variadic != declared.type->is_variadic)) {
      throw SourceError(declared.position,
                        "the number of parameters of " + in_quotes(declared.name) + " differs from its prototype's");
    }
    // What a call has taken for granted is checked at that call. The library does not mind how it is declared.
  } else if (earlier.position && builder_.defines(declared.name) && !are_compatible(type, declared.type)) {
    refuse_conflict(declared);
  }
}

Procedure* Declarations::declare_procedure(const Declared& given) {
  Declared declared = given;
  declared.name = procedure_name(given.name, context_.dialect);
  if (is_definition_ignored(declared.name, context_.dialect) && !context_.dialect.is_c()) {
    if (const Type* result = result_to_expect(context_, declared.name))
      expect_type(context_, result, declared.type->target, declared.position);
    return nullptr;
  }
  const Scopes::Space space = builder_.space_of_procedures();
  const Entity earlier = linked(space, declared);
  Procedure* procedure = earlier.procedure;
  if (procedure == nullptr) {
    if (earlier.object != nullptr || builder_.scopes.find_here(space, declared.name) != nullptr) refuse_twice(declared);
    procedure = &context_.program.procedures.emplace_back(
        Procedure{.name = declared.name, .type = declared.type, .is_library = builder_.is_library});
  } else {
    match_procedure(*procedure, declared, &given == &definition_);
    if (!procedure->is_defined && (!procedure->type->has_prototype)) procedure->type = declared.type;
  }
  if (!procedure->position) procedure->position = declared.position;
  link(space, declared, {.procedure = procedure});
  return procedure;
}

Procedure* Declarations::declare_implicitly(const Token& name) {
  Type* const type = context_.types.procedure_giving(context_.types.plain, name.position);
  type->has_prototype = false;
  const Declared declared{.name = name.text, .position = name.position, .type = type};
  Procedure* procedure = linked(builder_.space_of_procedures(), declared).procedure;
  if (procedure == nullptr) {
    procedure = &context_.program.procedures.emplace_back(Procedure{.name = name.text, .type = type});
    context_.externals.try_emplace(name.text, Entity{.procedure = procedure});
  }
  builder_.scopes.declare_at_file_scope(builder_.space_of_procedures(), name.text, {.procedure = procedure});
  return procedure;
}

bool Declarations::starts_definition(const Token& token) {
  if (!builder_.declarators.declares_procedure(token)) return false;
  if (token.is("{") && builder_.scopes.depth() > 0)
    refuse_unsupported(token.position, "a procedure within a procedure");
  return builder_.scopes.depth() == 0 && !token.is(";") && !token.is(",") && !token.is("asm");
}

void Declarations::begin_definition(const Token& last) {
  builder_.declarators.require_name(last);
  definition_ = builder_.declarators.take();
}

bool Declarations::has_old_parameters(const Token& token) {
  return !definition_.type->has_prototype && !definition_.parameters.empty() && builder_.declarators.starts_type(token);
}

void Declarations::old_parameter(const Token& /*last*/) {
  const Declared declared = builder_.declarators.take();
  const auto parameter = std::ranges::find(definition_.parameters, declared.name, &Object::name);
  if (parameter == definition_.parameters.end())
    throw SourceError(declared.position, in_quotes(declared.name) + " is no parameter");
  (*parameter)->type = builder_.declarators.as_parameter(declared.type, declared.position);
}

bool Declarations::begin_body(const Token& brace) {
  if (!brace.is("{")) refuse_token(brace, "'{' or ';'", context_.dialect.language);
  const std::string_view name = procedure_name(definition_.name, context_.dialect);
  const Entity* const earlier = builder_.scopes.find(builder_.space_of_procedures(), name);
  const bool is_repeated = earlier != nullptr && earlier->procedure != nullptr && earlier->procedure->is_defined;
  if (is_definition_ignored(name, context_.dialect) || (is_repeated && !context_.dialect.is_c())) {
    if (is_repeated || result_to_expect(context_, name) != nullptr)
      context_.warn(definition_.position, "redefinition of procedure " + in_quotes(name) + " ignored");
    return false;
  }
  Procedure& procedure = *declare_procedure(definition_);
  if (procedure.is_defined)
    throw SourceError(definition_.position, "the procedure " + in_quotes(name) + " is defined twice");
  const auto require_usable = [&](const Type* type, ir::Position position) {
    require_supported(type, position);
    if (type->is_record()) context_.types.array_of(type, 1, position);
  };
  require_usable(definition_.type->target, definition_.first->position);
  builder_.scopes.open();
  for (Object* const parameter : definition_.parameters) {
    require_usable(parameter->type, parameter->position);
    if (builder_.scopes.find_here(Scopes::ordinary, parameter->name) != nullptr)
      refuse_twice({.name = parameter->name, .position = parameter->position, .type = parameter->type});
    if (!parameter->name.empty()) builder_.scopes.declare(Scopes::ordinary, parameter->name, {.object = parameter});
    builder_.scopes.bring_to_life(*parameter);
  }
  procedure.type = definition_.type;
  procedure.position = definition_.position;
  procedure.parameters = definition_.parameters;
  procedure.is_defined = true;
  if (!builder_.is_library) {
    procedure.id = static_cast<std::uint32_t>(context_.program.definitions.size());
    context_.program.definitions.push_back(&procedure);
  }
  builder_.statements.begin_procedure(procedure, definition_.lengths);
  return true;
}

}  // namespace brainscan::frontends::c

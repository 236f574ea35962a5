// The half of Declarators that reads declarators.

#include "frontends/c/typing/builder.hpp"

namespace brainscan::frontends::c {

using TypeKind = Type::Kind;

void require_supported(const Type* type, ir::Position position) {
  while (type->is_pointer() || type->is_array()) type = type->target;
  if (type->kind == TypeKind::floating) refuse_unsupported(position, "a floating-point type");
  if (type->is_procedure()) refuse_unless_compiled(position, "a pointer to a function");
}

void Declarators::restore(const Checkpoint& point) {
  specifiers_.resize(point.specifiers);
  declarators_.resize(std::min(declarators_.size(), point.declarators));
}

bool Declarators::starts_inner_declarator(const Token& token) {
  if (!token.is("(")) return false;
  if (!context_.dialect.is_c()) refuse_token(token, "a name", Language::cstar);
  const Token& next = after(token);
  return next.is("*") || next.is("(") || next.is("[") || (next.kind == Token::Kind::name && !starts_type(next));
}

bool Declarators::declares_procedure(const Token& /*token*/) {
  const std::vector<Derivation>& derivations = declarators_.back().derivations;
  return !derivations.empty() && derivations[0].kind == TypeKind::procedure;
}

void Declarators::begin_declarator(const Token& /*before*/) { declarators_.emplace_back(); }

void Declarators::begin_layer(const Token& before) {
  builder_.nest(before);
  declarators_.back().layers.emplace_back();
}

void Declarators::end_layer(const Token& last) {
  Declarator& open = declarators_.back();
  open.derivations.insert(open.derivations.end(), open.layers.back().rbegin(), open.layers.back().rend());
  open.layers.pop_back();
  builder_.unnest(last);
}

void Declarators::star(const Token& token) {
  std::vector<Derivation>& pointers = declarators_.back().layers.back();
  if (context_.dialect.is_c() || pointers.empty()) return pointers.push_back({TypeKind::pointer, token.position});
  // In C*, any number of stars make one pointer.
  const Type* const base = specifiers_.back().type;
  if (base->is_record()) refuse_construct(token.position, "a pointer to a struct pointer");
  if (base->is_void()) context_.dialect.note_extension(token.position, "'void**'");
}

bool Declarators::qualifier(const Token& token) {
  if (!context_.dialect.is_c() ||
      !(token.is("const") || token.is("volatile") || (token.is("static") && before(token).is("["))))
    return false;
  std::vector<Derivation>& pointers = declarators_.back().layers.back();
  if (token.is("const") && !before(token).is("[") && !pointers.empty()) pointers.back().is_const = true;
  return true;
}

void Declarators::name(const Token& token) { declarators_.back().name = &token; }

void Declarators::require_name(const Token& last) {
  if (declarators_.back().name == nullptr) refuse_token(after(last), "a name", context_.dialect.language);
}

void Declarators::begin_array(const Token& bracket) {
  context_.dialect.note_extension(bracket.position, "an array");
  const Token& length = after(bracket);
  if (!context_.dialect.is_c() && !length.is("]") && length.kind != Token::Kind::number &&
      length.kind != Token::Kind::character)
    refuse_token(length, "a literal as the array's size", Language::cstar);
  declarators_.back().derivations.push_back({TypeKind::array, length.is("]") ? bracket.position : length.position});
}

void Declarators::array_length(const Token& /*last*/) {
  const Operand length = builder_.expressions.take();
  if (!length->type->is_integer() || (!length->folded && !context_.dialect.is_c()))
    throw SourceError(length->position, "the size of an array must be an integer");
  declarators_.back().derivations.back().length = length;
}

void Declarators::begin_parameters(const Token& parenthesis) {
  declarators_.back().derivations.push_back(
      {.kind = TypeKind::procedure,
       .position = parenthesis.position,
       .has_prototype = !context_.dialect.is_c() || starts_type(after(parenthesis))});
  builder_.scopes.open();
}

void Declarators::no_parameters(const Token& token) {
  context_.dialect.note_extension(token.position, "'void' as a parameter list");
}

const Type* Declarators::as_parameter(const Type* type, ir::Position position) {
  return type->is_array() || type->is_procedure() ? types_.pointer_to(type->is_array() ? type->target : type, position)
                                                  : type;
}

void Declarators::parameter(const Token& last) {
  const Declared declared = take();
  specifiers_.pop_back();
  if (!context_.dialect.is_c() || declared.type->is_void()) require_value_type(declared);
  if (declared.name.empty()) context_.dialect.note_extension(last.position, "a parameter without a name");
  Object* const object = context_.nodes.new_object({.name = declared.name,
                                                    .type = as_parameter(declared.type, declared.position),
                                                    .position = declared.position,
                                                    .storage = Object::Storage::parameter,
                                                    .is_const = declared.is_const && !declared.type->is_array(),
                                                    .is_library = builder_.is_library,
                                                    .has_initialiser = true});
  // A later parameter's length may use it.
  if (!declared.name.empty()) builder_.scopes.declare(Scopes::ordinary, declared.name, {.object = object});
  Derivation& procedure = declarators_.back().derivations.back();
  procedure.parameters.push_back(object);
  procedure.length = context_.nodes.comma(procedure.length, declared.lengths);
}

void Declarators::ellipsis(const Token& /*token*/) { declarators_.back().derivations.back().is_variadic = true; }

void Declarators::end_parameters(const Token& /*parenthesis*/) { builder_.scopes.close(); }

const Type* Declarators::derive_array(const Derivation& derivation, Declared& declared) {
  const ir::Position position = derivation.position;
  const Operand length = derivation.length;
  if (!context_.dialect.is_c()) require_value_type(declared);
  if (length == nullptr) return types_.array_of(declared.type, std::nullopt, position);
  if (length->folded) {
    if (length->type->is_signed && static_cast<std::int64_t>(extended(*length)) < 0)
      throw SourceError(position, "the size of an array cannot be negative");
    if (*length->folded == 0 && !context_.dialect.is_c())
      throw SourceError(position, "an array needs at least one element");
    return types_.array_of(declared.type, length->folded, position);
  }
  if (builder_.scopes.depth() == 0)
    throw SourceError(position, "outside a procedure, the size of an array must be a constant");
  Nodes& nodes = context_.nodes;
  Object* const variable =
      nodes.new_object({.type = types_.word, .position = position, .storage = Object::Storage::temporary});
  declared.lengths =
      nodes.comma(declared.lengths, nodes.assign(Expression::Kind::assign, nodes.object(variable, position),
                                                 nodes.convert(length, types_.word), position));
  return types_.array_of(declared.type, variable, position);
}

const Type* Declarators::derive(const Derivation& derivation, Declared& declared) {
  if (derivation.kind == TypeKind::array) return derive_array(derivation, declared);
  declared.is_const = derivation.is_const;
  if (derivation.kind == TypeKind::pointer) {
    const bool is_word = declared.type->is_void() && !context_.dialect.is_c();
    return types_.pointer_to(is_word ? types_.word : declared.type, derivation.position);
  }
  if (!context_.dialect.is_c() && declared.type->is_record()) require_value_type(declared);
  Type* const procedure = types_.procedure_giving(declared.type, derivation.position);
  procedure->has_prototype = derivation.has_prototype;
  procedure->is_variadic = derivation.is_variadic;
  for (const Object* parameter : derivation.parameters) procedure->parameters.push_back(parameter->type);
  declared.parameters = derivation.parameters;
  declared.lengths = derivation.length;
  return procedure;
}

Declared Declarators::take() {
  const Declarator declarator = std::move(declarators_.back());
  declarators_.pop_back();
  const Specifiers& specifiers = specifiers_.back();
  Declared declared{.first = specifiers.first,
                    .name = declarator.name != nullptr ? declarator.name->text : "",
                    .position = (declarator.name != nullptr ? declarator.name : specifiers.first)->position,
                    .type = specifiers.type,
                    .storage = specifiers.storage,
                    .is_const = specifiers.is_const};
  for (auto derivation = declarator.derivations.rbegin(); derivation != declarator.derivations.rend(); ++derivation)
    declared.type = derive(*derivation, declared);
  return declared;
}

Declared Declarators::take_type_name(bool is_for_value) {
  if (const Token* name = declarators_.back().name) refuse_token(*name, "')'", context_.dialect.language);
  Declared declared = take();
  specifiers_.pop_back();
  if (!context_.dialect.is_c() && (is_for_value || !declared.type->is_record())) require_value_type(declared);
  require_supported(declared.type, declared.position);
  return declared;
}

void Declarators::require_value_type(const Declared& declared) const {
  const ir::Position position = declared.first->position;
  if (declared.type->is_void()) throw SourceError(position, "only a procedure's result can be void");
  if (context_.dialect.is_c()) return require_supported(declared.type, position);
  if (declared.first->is("void"))
    context_.dialect.note_extension(position, "'void*' anywhere but as a procedure's result");
  if (!declared.name.empty() && (declared.first->is("int") || declared.first->is("char") ||
                                 declared.first->is("unsigned") || declared.first->is("const")))
    context_.assume("int and char are unsigned words of 64 bits, as everything is in C*");
  if (declared.type->is_record()) refuse_construct(position, "a struct as a value");
}

}  // namespace brainscan::frontends::c

// The half of Declarators that reads specifiers.

#include <limits>

#include "frontends/c/typing/builder.hpp"

namespace brainscan::frontends::c {

bool Declarators::starts_type(const Token& token) {
  if (token.kind == Token::Kind::type_word) return true;
  if (!context_.dialect.is_c()) return token.is("struct") && after(token).kind == Token::Kind::name;
  if (token.kind != Token::Kind::name) return token.is("struct") || token.is("union") || token.is("enum");
  const Entity* const entity = builder_.scopes.find(Scopes::ordinary, token.text);
  return entity != nullptr && entity->type != nullptr;
}

bool Declarators::starts_implicit_int(const Token& token) {
  if (!context_.dialect.is_c() || token.kind != Token::Kind::name) return false;
  if (after(token).kind == Token::Kind::name || after(token).is("*")) {
    if (!context_.excused.insert(token.text).second) throw Consequence{};
    refuse_undeclared(token.position, "type", token.text, Language::c);
  }
  return true;
}

void Declarators::begin_specifiers(const Token& before) { specifiers_.push_back({.first = &after(before)}); }

void Declarators::drop_specifiers(const Token& /*last*/) { specifiers_.pop_back(); }

void Declarators::add_type_word(const Token& word) {
  Specifiers& open = specifiers_.back();
  const auto set_type = [&](const Type* type) {
    if (open.type != nullptr) throw SourceError(word.position, "the declaration has two types");
    open.type = type;
  };
  switch (word.spelling) {
    case packed("typedef"): open.storage = StorageClass::of_typedef; return;
    case packed("extern"): open.storage = StorageClass::of_extern; return;
    case packed("static"): open.storage = StorageClass::of_static; return;
    case packed("const"): open.is_const = true; return;
    case packed("signed"): open.is_signed = true; return;
    case packed("unsigned"): open.is_signed = false; return;
    case packed("char"): open.rank = Types::of_char; return;
    case packed("short"): open.rank = Types::of_short; return;
    case packed("long"): open.rank = open.rank ? Types::of_long_long : Types::of_long; return;
    case packed("int"): open.has_int = true; return;
    case packed("void"): return set_type(types_.none);
    case packed("_Bool"): return set_type(types_.boolean);
    case packed("float"):
    case packed("double"):
    case packed("_Complex"): open.type = types_.floating; return;
    case packed("_Atomic"):
    case packed("__thread"): refuse_unsupported(word.position, in_quotes(word.text) + ", for threads,");
    case packed("_Alignas"):
    case packed("__int128"): refuse_unless_compiled(word.position, in_quotes(word.text));
    default: return;
  }
}

bool Declarators::specifier(const Token& token) {
  Specifiers& open = specifiers_.back();
  if (token.kind == Token::Kind::type_word) {
    if (context_.dialect.is_c()) {
      add_type_word(token);
    } else if (open.type == nullptr || !token.is("const")) {
      open.type = token.is("void") ? types_.none : types_.word;
    }
    return true;
  }
  if (token.kind != Token::Kind::name || !context_.dialect.is_c() || open.has_type() || !starts_type(token))
    return false;
  const Entity& named = *builder_.scopes.find(Scopes::ordinary, token.text);
  open.type = named.type;
  open.is_const = open.is_const || named.is_const;
  return true;
}

void Declarators::end_specifiers(const Token& /*last*/) {
  Specifiers& open = specifiers_.back();
  if (open.type == nullptr) {
    open.type = types_.integer(open.rank.value_or(Types::of_int), open.is_signed.value_or(true));
  } else if ((open.is_signed || open.rank || open.has_int) && open.type != types_.floating) {
    throw SourceError(open.first->position, "the declaration has two types; is a ';' missing?");
  }
}

// Structs and enums.

bool Declarators::record_keyword(const Token& token) {
  if (specifiers_.back().has_type() || !starts_type(token) || token.kind == Token::Kind::type_word) return false;
  if (token.is("union")) refuse_unless_compiled(token.position, "a union");
  if (token.is("struct")) context_.dialect.note_extension(token.position, "a struct");
  return token.is("struct");
}

/// `last` is the tag, or the keyword if there is none.
void Declarators::tag(const Token& last) {
  Specifiers& open = specifiers_.back();
  Scopes& scopes = builder_.scopes;
  const bool is_named = !last.is("struct") && !last.is("enum");
  const bool is_struct = (is_named ? before(last) : last).is("struct");
  const bool is_defined_here = after(last).is("{");
  if (!is_named && !is_defined_here) refuse_token(after(last), "a name or '{'", Language::c);
  open.tag = is_named ? &last : nullptr;
  const Entity* const known = !is_named ? nullptr
                              : is_defined_here || (after(last).is(";") && context_.dialect.is_c())
                                  ? scopes.find_here(Scopes::tags, last.text)
                                  : scopes.find(Scopes::tags, last.text);
  if (known != nullptr && (known->record != nullptr) != is_struct)
    throw SourceError(last.position, in_quotes(last.text) + " names both a struct and an enum");
  if (!is_struct) {
    open.type = known != nullptr ? known->type : types_.integer(Types::of_int, false);
    return;
  }
  open.type = open.record = known != nullptr ? known->record : types_.record(is_named ? last.text : "");
  if (is_defined_here && open.record->is_complete)
    throw SourceError(last.position, "the struct " + in_quotes(last.text) + " is defined twice");
  if (known != nullptr || !is_named) return;
  // A tag that is first seen among parameters would be of no use in their scope.
  const bool is_in_block = context_.dialect.is_c() && declarators_.empty();
  if (is_defined_here || is_in_block) return scopes.declare(Scopes::tags, last.text, {.record = open.record});
  scopes.declare_at_file_scope(Scopes::tags, last.text, {.record = open.record});
}

void Declarators::begin_members(const Token& brace) { builder_.nest(brace); }

void Declarators::member(const Token& last) {
  if (after(last).is(":") && context_.dialect.is_c()) refuse_unless_compiled(after(last).position, "a bit-field");
  if (after(last).is(";") && last.is("}")) refuse_unless_compiled(last.position, "a member without a name");
  require_name(last);
  const Declared declared = take();
  require_value_type(declared);
  Types::add_member(*specifiers_.end()[-2].record, declared.name, declared.type, declared.position);
}

void Declarators::end_members(const Token& brace) {
  Type& record = *specifiers_.back().record;
  if (record.is_complete)
    throw SourceError(brace.position, "the struct " + in_quotes(record.name) + " is defined twice");
  Types::complete(record);
  builder_.unnest(brace);
}

void Declarators::begin_enumerators(const Token& /*brace*/) { specifiers_.back().next_value = 0; }

void Declarators::enumerator_name(const Token& name) { specifiers_.back().enumerator = &name; }

void Declarators::enumerator_value(const Token& /*last*/) {
  const Operand value = builder_.expressions.take_constant("an enumerator's value");
  specifiers_.back().next_value = static_cast<std::int64_t>(extended(*value));
}

void Declarators::enumerator(const Token& /*last*/) {
  Specifiers& open = specifiers_.back();
  const Token& name = *open.enumerator;
  if (open.next_value < std::numeric_limits<std::int32_t>::min() ||
      open.next_value > std::numeric_limits<std::uint32_t>::max())
    refuse_unsupported(name.position, "an enumerator of more than 32 bits");
  if (builder_.scopes.find_here(Scopes::ordinary, name.text) != nullptr)
    throw SourceError(name.position, in_quotes(name.text) + " is declared twice");
  const Type* const type = types_.integer(Types::of_int, open.next_value <= std::numeric_limits<std::int32_t>::max());
  open.has_negative_value = open.has_negative_value || open.next_value < 0;
  builder_.scopes.declare(
      Scopes::ordinary, name.text,
      {.constant = context_.nodes.constant(static_cast<ir::Word>(open.next_value++), type, name.position)});
}

void Declarators::end_enumerators(const Token& /*brace*/) {
  Specifiers& open = specifiers_.back();
  // As gcc and clang have it.
  open.type = types_.integer(Types::of_int, open.has_negative_value);
  if (open.tag != nullptr) builder_.scopes.declare(Scopes::tags, open.tag->text, {.type = open.type});
}

}  // namespace brainscan::frontends::c

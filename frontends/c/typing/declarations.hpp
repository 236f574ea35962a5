#pragma once

#include "frontends/c/typing/declarators.hpp"

namespace brainscan::frontends::c {

/// Enters what is declared into the scopes, and matches it with earlier declarations.
class Declarations {
 public:
  Declarations(Builder& builder, Context& context) : builder_(builder), context_(context) {}

  /// For a call that no declaration precedes.
  Procedure* declare_implicitly(const Token& name);

  // These look at the next token without taking it.
  bool starts_definition(const Token& token);
  bool has_old_parameters(const Token& token);
  /// False for a definition that does not count, whose body is to be skipped.
  bool begin_body(const Token& brace);

  // Actions.
  void declare(const Token& last);
  void begin_initialiser(const Token& equals);
  void end_initialiser(const Token& last);
  void begin_definition(const Token& last);
  void old_parameter(const Token& last);
  void static_assertion(const Token& last);

 private:
  void declare_type(const Declared& declared);
  Object* declare_lasting(const Declared& declared, bool has_initialiser);
  Object* declare_automatic(const Declared& declared);
  Procedure* declare_procedure(const Declared& declared);
  void match_procedure(const Procedure& earlier, const Declared& declared, bool is_definition);
  /// What the name already stands for in the whole program, or in this file if it is `static`.
  [[nodiscard]] Entity linked(Scopes::Space space, const Declared& declared) const;
  void link(Scopes::Space space, const Declared& declared, const Entity& entity);

  Builder& builder_;
  Context& context_;
  Object* last_object_ = nullptr;
  const Token* last_start_ = nullptr;
  Declared definition_;
};

}  // namespace brainscan::frontends::c

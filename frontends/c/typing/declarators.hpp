#pragma once

#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {

struct Builder;

enum class StorageClass : std::uint8_t { none, of_typedef, of_extern, of_static };

/// What specifiers and one declarator say together.
struct Declared {
  const Token* first = nullptr;  ///< Of the specifiers.
  std::string_view name;
  ir::Position position;
  const Type* type = nullptr;
  StorageClass storage = StorageClass::none;
  bool is_const = false;
  Operand lengths = nullptr;  ///< Assigns the variable lengths in the type, and in its parameters' types.
  std::vector<Object*> parameters;
};

/// Reads types: specifiers, with the structs and enums that they define, and declarators.
class Declarators {
 public:
  Declarators(Builder& builder, Context& context) : builder_(builder), context_(context), types_(context.types) {}

  /// Ends the innermost declarator. Its specifiers stay for the next.
  Declared take();
  /// Ends the specifiers too. If `is_for_value`, C* refuses `void` and structs.
  Declared take_type_name(bool is_for_value);
  /// Throws unless a variable can have the type.
  void require_value_type(const Declared& declared) const;
  /// What a parameter of that type really has.
  const Type* as_parameter(const Type* type, ir::Position position);

  // These look at the next token without taking it.
  bool starts_type(const Token& token);
  bool starts_implicit_int(const Token& token);
  bool starts_inner_declarator(const Token& token);
  bool declares_procedure(const Token& token);

  // Actions.
  void begin_specifiers(const Token& before);
  bool specifier(const Token& token);
  bool record_keyword(const Token& token);
  void tag(const Token& last);
  void begin_members(const Token& brace);
  void member(const Token& last);
  void end_members(const Token& brace);
  void begin_enumerators(const Token& brace);
  void enumerator_name(const Token& name);
  void enumerator_value(const Token& last);
  void enumerator(const Token& last);
  void end_enumerators(const Token& brace);
  void end_specifiers(const Token& last);
  void drop_specifiers(const Token& last);

  void begin_declarator(const Token& before);
  void begin_layer(const Token& before);
  void star(const Token& token);
  bool qualifier(const Token& token);
  void name(const Token& token);
  void require_name(const Token& last);
  void begin_array(const Token& bracket);
  void array_length(const Token& last);
  void begin_parameters(const Token& parenthesis);
  void no_parameters(const Token& token);
  void parameter(const Token& last);
  void ellipsis(const Token& token);
  void end_parameters(const Token& parenthesis);
  void end_layer(const Token& last);

  struct Checkpoint {
    std::size_t specifiers, declarators;
  };
  [[nodiscard]] Checkpoint checkpoint() const { return {specifiers_.size(), declarators_.size()}; }
  void restore(const Checkpoint& point);

 private:
  struct Specifiers {
    const Token* first = nullptr;
    const Type* type = nullptr;
    StorageClass storage = StorageClass::none;
    bool is_const = false;
    std::optional<bool> is_signed;
    std::optional<Types::Rank> rank;
    bool has_int = false;
    // While members or enumerators are read.
    Type* record = nullptr;
    const Token* tag = nullptr;
    const Token* enumerator = nullptr;
    std::int64_t next_value = 0;
    bool has_negative_value = false;

    [[nodiscard]] bool has_type() const { return type != nullptr || is_signed || rank || has_int; }
  };

  /// "Pointer to", "array of" or "procedure giving".
  struct Derivation {
    Type::Kind kind = Type::Kind::pointer;
    ir::Position position;
    bool is_const = false;
    bool has_prototype = false;
    bool is_variadic = false;
    Operand length = nullptr;  ///< For a procedure: as `Declared::lengths`.
    std::vector<Object*> parameters;
  };

  struct Declarator {
    const Token* name = nullptr;
    std::vector<Derivation> derivations;  ///< From the name outwards.
    /// The pointers of each open pair of parentheses, which apply after its arrays and parameters.
    std::vector<std::vector<Derivation>> layers;
  };

  void add_type_word(const Token& word);
  const Type* derive(const Derivation& derivation, Declared& declared);
  const Type* derive_array(const Derivation& derivation, Declared& declared);

  Builder& builder_;
  Context& context_;
  Types& types_;
  std::vector<Specifiers> specifiers_;
  std::vector<Declarator> declarators_;
};

/// Throws for a type that can be declared but not used: a float, or a pointer to one or to a procedure.
void require_supported(const Type* type, ir::Position position);

}  // namespace brainscan::frontends::c

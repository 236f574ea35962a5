#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {

inline constexpr ir::Word word_bytes = 8;
/// The address space of selfie's machine. Nothing larger can be declared.
inline constexpr ir::Word machine_bytes = ir::Word{1} << 32U;

struct Object;
struct Type;

struct Member {
  std::string_view name;
  const Type* type = nullptr;
  ir::Word offset = 0;
};

/// Sizes are those of x86-64 Linux. In C*, there is one integer type, and one pointer to it.
struct Type {
  enum class Kind : std::uint8_t { none, boolean, integer, pointer, array, record, procedure, floating };

  Kind kind = Kind::none;
  bool is_signed = false;
  bool is_complete = true;
  bool has_prototype = true;
  bool is_variadic = false;
  std::uint8_t rank = 0;  ///< Of an integer, for C's conversions.
  /// The sizes of the scalars that a value of it consists of, or-ed together.
  std::uint8_t scalar_sizes = 0;
  unsigned depth = 0;  ///< How many types lie within each other here.
  ir::Word size = 0;   ///< In bytes, unless it `is_variable`.
  ir::Word alignment = 1;
  std::string_view name;
  const Type* target = nullptr;  ///< What is pointed to, the element, or the result.
  ir::Word length = 0;
  const Object* variable_length = nullptr;  ///< A hidden variable, instead of `length`.
  std::vector<Member> members;
  std::vector<const Type*> parameters;
  mutable const Type* pointer = nullptr;  ///< To this type, once `Types` has made it.

  [[nodiscard]] bool is_void() const { return kind == Kind::none; }
  [[nodiscard]] bool is_boolean() const { return kind == Kind::boolean; }
  [[nodiscard]] bool is_integer() const { return kind == Kind::integer || is_boolean(); }
  [[nodiscard]] bool is_pointer() const { return kind == Kind::pointer; }
  [[nodiscard]] bool is_scalar() const { return is_integer() || is_pointer(); }
  [[nodiscard]] bool is_array() const { return kind == Kind::array; }
  [[nodiscard]] bool is_record() const { return kind == Kind::record; }
  [[nodiscard]] bool is_procedure() const { return kind == Kind::procedure; }
  [[nodiscard]] bool is_variable() const { return is_array() && (variable_length != nullptr || target->is_variable()); }
  [[nodiscard]] ir::Width width() const { return static_cast<ir::Width>(size * 8); }
  /// Itself, or for an array what its innermost rows consist of.
  [[nodiscard]] const Type* element() const { return is_array() ? target->element() : this; }
  [[nodiscard]] const Member* member(std::string_view wanted) const;
  /// As the user would write it.
  [[nodiscard]] std::string describe() const;
};

/// Whether the two are the same type. Structs are if they have one name, since each file defines them anew.
[[nodiscard]] bool are_compatible(const Type* a, const Type* b);

/// Makes and keeps a program's types. Members that take a position throw SourceError there.
class Types {
 public:
  enum Rank : std::uint8_t { of_char = 1, of_short, of_int, of_long, of_long_long };

  explicit Types(Language language);

  [[nodiscard]] const Type* integer(Rank rank, bool is_signed) const { return &types_[2 * rank + (is_signed ? 1 : 0)]; }
  const Type* pointer_to(const Type* target, ir::Position position = {});
  /// Without a length, it is incomplete.
  const Type* array_of(const Type* element, std::optional<ir::Word> length, ir::Position position);
  const Type* array_of(const Type* element, const Object* length, ir::Position position);
  Type* procedure_giving(const Type* result, ir::Position position);
  /// It is incomplete until `complete` is called.
  Type* record(std::string_view name);
  static void add_member(Type& record, std::string_view name, const Type* type, ir::Position position);
  static void complete(Type& record);

  const Type* none = nullptr;
  const Type* boolean = nullptr;
  const Type* floating = nullptr;
  const Type* character = nullptr;  ///< What a string consists of.
  const Type* plain = nullptr;      ///< What a comparison gives.
  const Type* word = nullptr;       ///< What `sizeof` gives.
  const Type* signed_word = nullptr;

 private:
  Type* add(Type type, ir::Position position);

  std::deque<Type> types_;
};

}  // namespace brainscan::frontends::c

#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "ir/source.hpp"
#include "ir/word.hpp"

namespace brainscan::frontends::cstar {

inline constexpr ir::Word word_bytes = 8;
/// The address space of selfie's machine. Nothing larger can be declared or allocated.
inline constexpr ir::Word machine_bytes = ir::Word{1} << 32U;

/// Every value is one word. Its type only decides how arithmetic scales, what a load gives, and the warnings.
struct Type {
  enum class Kind : std::uint8_t {
    none,  ///< `void`
    integer,
    pointer,  ///< To an integer, however many stars were written.
    struct_pointer,
    array,  ///< As a value, the address of its first element.
  };

  Kind kind = Kind::integer;
  std::uint32_t index = 0;  ///< Which struct or array of a `Types`.

  [[nodiscard]] bool is_void() const { return kind == Kind::none; }
  [[nodiscard]] bool is_pointer() const { return kind >= Kind::pointer; }
  [[nodiscard]] bool is_array() const { return kind == Kind::array; }
  /// Whether the type checker sees no difference. It takes all pointers for one type.
  [[nodiscard]] bool matches(Type other) const { return is_pointer() ? other.is_pointer() : kind == other.kind; }
};

inline constexpr Type void_type{Type::Kind::none};
inline constexpr Type integer_type{Type::Kind::integer};
inline constexpr Type pointer_type{Type::Kind::pointer};

/// A program's structs and arrays. Members that take a position throw SourceError there.
class Types {
 public:
  struct Member {
    Type address_type;  ///< Its pointee is the member's type.
    ir::Word offset = 0;
  };

  Type array_of(Type element, ir::Word length, ir::Position position);
  /// The struct need not be defined yet.
  Type struct_pointer(std::string_view name);
  void define(Type struct_pointer, ir::Position position);
  void add_member(Type struct_pointer, std::string_view name, Type type, ir::Position position);

  [[nodiscard]] const Member& member(Type type, std::string_view name, ir::Position position) const;
  /// In bytes, as is `stride`.
  [[nodiscard]] ir::Word size_of(Type type) const;
  /// The size of what a pointer points to.
  [[nodiscard]] ir::Word stride(Type pointer, ir::Position position) const;
  [[nodiscard]] Type pointee(Type type, ir::Position position) const;
  /// As the user would write it.
  [[nodiscard]] std::string describe(Type type) const;

 private:
  struct Array {
    Type element;
    ir::Word bytes = 0;
  };

  struct Struct {
    std::string_view name;
    bool is_defined = false;
    ir::Word bytes = 0;
    std::map<std::string_view, Member> members;
  };

  [[nodiscard]] const Struct& definition(Type struct_pointer, ir::Position position) const;

  std::vector<Array> arrays_;
  std::vector<Struct> structs_;
  std::map<std::string_view, std::uint32_t> struct_indexes_;
};

}  // namespace brainscan::frontends::cstar

#pragma once

#include <array>
#include <deque>
#include <optional>

#include "frontends/c/syntax/operators.hpp"
#include "frontends/c/tree/types.hpp"

// A program with its names resolved, its expressions typed and its conversions spelled out, and with its statements as
// labels and jumps. The two languages differ in how they get here, and hardly from here on.
namespace brainscan::frontends::c {

struct Expression;
struct Procedure;

using Label = std::uint32_t;

/// A scalar or a struct within an object, and its first value.
struct Initial {
  ir::Word offset = 0;
  const Expression* value = nullptr;
};

/// A variable, a parameter or a literal.
struct Object {
  enum class Storage : std::uint8_t {
    automatic,
    parameter,
    temporary,  ///< A hidden scalar that is assigned before it is read, and is in no scope.
    lasting,    ///< For the whole run.
  };

  std::string_view name;
  const Type* type = nullptr;
  ir::Position position;
  Storage storage = Storage::automatic;
  bool is_const = false;
  bool is_read_only = false;  ///< A store into it faults.
  bool is_defined = true;
  bool has_linkage = false;  ///< An `extern` elsewhere can name it.
  bool is_library = false;
  bool is_assigned = false;
  bool has_initialiser = false;
  bool is_in_own_initialiser = false;
  std::uint32_t id = 0;
  std::uint32_t times_addressed = 0;
  /// The automatic object that was declared last before it and is still alive, and how many of those there are.
  const Object* outer = nullptr;
  std::uint32_t depth = 0;
  std::vector<Initial> initials;
  std::optional<std::string> text;   ///< Of a string literal, without its final zero.
  std::optional<ir::Word> constant;  ///< If it is const, and starts as one.

  /// If not, it is a variable of the system.
  [[nodiscard]] bool is_in_memory() const { return !type->is_scalar() || times_addressed > 0; }
};

/// What a call means if no procedure stands behind it. typing/calls.cpp has their names and types.
enum class Intrinsic : std::uint8_t {
  // These only compute or check.
  assertion,
  invariant,
  assumption,
  drop_run_if,
  check_buffer,
  check_allocated,
  check_argument,
  check_apart,
  check_stream,
  check_character,
  size_of_block,
  literal_length,
  extra_arguments,
  // These take edges.
  exit,
  abort,
  illegal_instruction,
  choose,
  read_byte,
  write_byte,
  write_bytes,
  allocate,
  allocate_zeros,
  release,
  fill,
  copy,
  move,
  copy_blocks,
  // Selfie's system calls.
  read,
  write,
  open,
  allocate_words,
};

struct Statement {
  enum class Kind : std::uint8_t {
    label,     ///< `target`
    jump,      ///< To `target`.
    branch,    ///< To `target` if the expression is not zero, and else to `otherwise`.
    select,    ///< To the label of the expression's value among `cases`, and else to `otherwise`.
    evaluate,  ///< Without an expression, it only brings `scope` to life.
    leave,     ///< `return`, with or without an expression.
  };

  Kind kind = Kind::evaluate;
  bool is_step = false;
  ir::Position position;
  const Expression* expression = nullptr;
  const Object* scope = nullptr;  ///< The innermost object that is alive here.
  Label target = 0;
  Label otherwise = 0;
  const std::vector<std::pair<ir::Word, Label>>* cases = nullptr;
};

/// Operands are evaluated in their order. A struct's value is its place.
struct Expression {
  enum class Kind : std::uint8_t {
    // These are places.
    object,
    dereference,
    element,     ///< Of an array that is a place, at an index of 64 bits.
    member,      ///< At the offset `number`.
    initialise,  ///< Gives `object` its first values.
    // These are values.
    constant,
    size,  ///< Of `unit`, which is of variable length.
    load,
    address,  ///< Of a place. If `is_decay`, that is an array, and the result points to its first element.
    convert,
    negate,
    complement,
    logical_not,
    binary,  ///< On operands of one type, but for the count of a shift.
    move,    ///< A pointer and a count of 64 bits in either order, by `op`.
    logical,
    conditional,
    comma,
    assign,
    update,     ///< An assignment whose value holds an `old_value`. If `is_postfix`, that is also the result.
    old_value,  ///< Of the place of the innermost `update`.
    call,
    intrinsic,
    block,  ///< The statements, and then the operand if there is one.
    print,  ///< The first operand. The second has the same faults, but writes and gives nothing.
  };

  Kind kind = Kind::constant;
  Operator op = Operator::add;
  Intrinsic intrinsic = Intrinsic::assertion;
  bool is_decay = false;
  bool is_postfix = false;
  /// For an `element` or `member`: the array may go on past its declared end, as the last member of a struct.
  bool is_open_ended = false;
  bool is_unsequenced = false;  ///< For a `comma` that stands for a list of arguments.
  bool is_library = false;
  bool is_static = false;  ///< It can be worked out before the run.
  std::uint16_t depth = 0;
  std::uint32_t id = 0;
  ir::Position position;
  const Type* type = nullptr;
  std::array<const Expression*, 3> operands{};
  ir::Word number = 0;
  /// The value of an integer constant expression, wrapped around where it overflows.
  std::optional<ir::Word> folded;
  Object* object = nullptr;
  /// What a call of `memcpy` or the like works on.
  const Type* unit = nullptr;
  const Procedure* procedure = nullptr;
  std::vector<const Expression*>* arguments = nullptr;
  const std::vector<Statement>* statements = nullptr;

  [[nodiscard]] bool is_place() const { return kind <= Kind::initialise; }
};

struct Procedure {
  std::string_view name;
  const Type* type = nullptr;
  ir::Position position;
  ir::Position end;  ///< The closing brace.
  bool is_defined = false;
  bool is_library = false;
  bool is_called = false;
  bool has_named_labels = false;  ///< Then a jump may pass a declaration.
  std::uint32_t id = 0;           ///< Among those that the user defines.
  std::vector<Object*> parameters;
  std::vector<Statement> body;
  std::vector<const std::vector<Statement>*> blocks;  ///< The statements within its expressions.
  std::vector<const Object*> scopes;                  ///< At each label.
};

/// Its parts keep their addresses. An expression comes after its operands, and after the library procedures it calls.
struct Program {
  explicit Program(Language its_language) : language(its_language), types(its_language) {}

  Language language;
  Texts texts;
  Types types;
  std::deque<Object> objects;
  std::deque<Expression> expressions;
  std::deque<Procedure> procedures;
  std::deque<std::vector<const Expression*>> argument_lists;
  std::deque<std::vector<Statement>> blocks;
  std::deque<std::vector<std::pair<ir::Word, Label>>> case_lists;

  std::vector<const Procedure*> definitions;  ///< The user's.
  const Procedure* entry = nullptr;
  /// The sizes of scalars that may be read or written as ones of another size, or-ed together.
  unsigned punned_sizes = 0;
  bool may_misalign = false;  ///< A pointer may be no multiple of what it points to.
  bool has_coded_input = false;
  bool is_reading_library = false;  ///< Only while it is typed.
  std::vector<std::string> assumptions;
};

}  // namespace brainscan::frontends::c

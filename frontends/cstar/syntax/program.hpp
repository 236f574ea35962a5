#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/cstar/syntax/types.hpp"

// A parsed program. Code is a flat list in postfix order rather than a tree, so that nothing recurses on it, and so
// that the operands that wait while a call runs are simply those on a stack. Names refer to the source's text.
namespace brainscan::frontends::cstar {

enum class Operator : std::uint8_t {
  multiply,
  divide,
  remainder,
  add,
  subtract,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,
  less,
  greater,
  less_or_equal,
  greater_or_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
};

struct Instruction {
  enum class Kind : std::uint8_t {
    // These push a value, or replace their operands by one.
    number,       ///< `number`
    string,       ///< `number` is an index into `Program::strings`.
    struct_size,  ///< Of what `type` points to.
    variable,     ///< `name`
    cast,         ///< To `type`.
    negate,
    complement,
    logical_not,
    dereference,
    subscript,  ///< The element's address.
    member,     ///< The address of the member `name`.
    binary,     ///< `op`
    /// Stands between the operands of `&&` and `||`. `number` is the number of calls in the right one.
    short_circuit,

    // A call is `begin_call`, then each argument followed by `argument`, then `call`. Both ends have the `name`.
    begin_call,
    argument,
    call,

    /// Starts a step: an assignment, a call statement, a `return` or a condition.
    begin_step,
    // These end one.
    assign,   ///< To the variable `name`.
    store,    ///< Operands: address, value.
    discard,  ///< A call's result.
    return_value,
    return_nothing,
    test,  ///< The condition of the innermost `if` or loop.

    declare,  ///< A local `name` of `type`.
    open_scope,
    close_scope,
    // begin_if, condition, statement, { otherwise, condition, statement }, [ otherwise, statement ], end_if
    begin_if,
    otherwise,
    end_if,
    // begin_loop, condition, what `for` does after each round, loop_body, statement, end_loop
    begin_loop,
    loop_body,
    end_loop,
    break_loop,
    continue_loop,
  };

  Kind kind = Kind::number;
  Operator op = Operator::add;
  ir::Position position;
  Type type;
  std::string_view name;
  ir::Word number = 0;
};

struct Declaration {
  std::string_view name;
  Type type;
  ir::Position position;
};

struct Global : Declaration {
  std::vector<Instruction> initialiser;  ///< An expression, or empty.
};

/// A prototype or a definition. Its type is that of the result.
struct Procedure : Declaration {
  std::vector<Declaration> parameters;
  bool is_variadic = false;
  bool has_body = false;
  std::vector<Instruction> body;
  ir::Position end;  ///< The closing brace.
};

struct Program {
  std::vector<Global> globals;
  std::vector<Procedure> procedures;
  std::vector<std::string> strings;
  Types types;
  bool has_local_arrays = false;
};

[[nodiscard]] inline bool is_before(ir::Position a, ir::Position b) {
  return a.file != b.file ? a.file < b.file : a.offset < b.offset;
}

}  // namespace brainscan::frontends::cstar

#pragma once

#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {

struct Builder;

/// Puts operands and operators together by Dijkstra's shunting yard, so that no chain of them makes the grammar
/// recurse.
class Expressions {
 public:
  Expressions(Builder& builder, Context& context) : builder_(builder), context_(context), nodes_(context.nodes) {}

  /// The expression that ended last, as a value.
  Operand take() { return nodes_.value(pop()); }
  /// The same as it stands, which may be a place.
  Operand pop();
  /// Throws unless it is an integer constant expression.
  Operand take_constant(std::string_view what);
  void push(Operand operand);

  // Actions.
  void begin(const Token& before);
  void begin_without_comma(const Token& before);
  void begin_statement(const Token& before);
  void end(const Token& last);
  void literal(const Token& token);
  void string(const Token& last);
  void procedure_name(const Token& token);
  void name(const Token& token);
  bool prefix_operator(const Token& token);
  void cast(const Token& parenthesis);
  void size_of_type(const Token& parenthesis);
  bool begin_compound_literal(const Token& brace);
  void end_compound_literal(const Token& brace);
  void end_block(const Token& brace);
  void begin_brackets(const Token& bracket);
  void end_subscript(const Token& bracket);
  void end_call(const Token& parenthesis);
  void member(const Token& name);
  bool postfix_operator(const Token& token);
  bool binary_operator(const Token& token);
  bool question_mark(const Token& token);

  struct Checkpoint {
    std::size_t operands, operators, brackets;
  };
  [[nodiscard]] Checkpoint checkpoint() const { return {operands_.size(), operators_.size(), brackets_.size()}; }
  void restore(const Checkpoint& point);

 private:
  /// An operator that waits for its last operand. One without a token marks where an expression starts.
  struct Waiting {
    const Token* token = nullptr;
    int precedence = 0;  ///< For a mark: the least that the expression may hold.
    const Type* cast = nullptr;
    Operand lengths = nullptr;  ///< What a cast's type needs evaluated.
    bool is_prefix = false;
  };

  /// An open call or subscript.
  struct Bracket {
    const Token* token = nullptr;
    std::size_t outer_operands = 0;
    std::size_t free_operands = 0;
  };

  void begin_above(const Token& before, int least_precedence);
  void need_registers(std::size_t extra, ir::Position position) const;
  void add_prefix(const Waiting& prefix);
  void note_left_side(const Token& equals);
  void flush_operators(int least_precedence);
  Operand apply_prefix(const Waiting& prefix, Operand operand);
  Operand apply_binary(const Token& token);
  Operand assignable(Operand place, const Token& token);
  Operand update(Operand place, Operator op, Operand amount, const Token& token, bool is_postfix);
  Operand size_of(const Type* type, ir::Position position);

  Builder& builder_;
  Context& context_;
  Nodes& nodes_;
  Operands operands_;
  std::vector<Waiting> operators_;
  std::vector<Bracket> brackets_;
  // For --strict.
  const Token* statement_ = nullptr;
  std::size_t free_operands_ = 0;  ///< Those that take none of selfie's registers.
};

}  // namespace brainscan::frontends::c

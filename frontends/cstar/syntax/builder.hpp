#pragma once

#include "frontends/cstar/syntax/program.hpp"
#include "frontends/cstar/syntax/scanner.hpp"

namespace brainscan::frontends::cstar {

/// The grammar's actions. Each is given the token that was matched last; those that return a truth value are offered
/// the next one, and say whether they took it. All throw SourceError.
class Builder {
 public:
  Builder(std::vector<std::string> strings, bool strict);

  [[nodiscard]] Program finish() && { return std::move(program_); }

  Instruction& emit(Instruction::Kind kind, const Token& token);
  void extension(const Token& token, std::string_view construct) const;
  void nest(const Token& token);
  void unnest(const Token& token);

  // Types and declarations.
  void plain_type(const Token& word);
  void struct_type(const Token& name);
  void star(const Token& token);
  void declared_name(const Token& name);
  void dimension(const Token& length);
  void begin_struct(const Token& brace);
  void struct_member(const Token& last);
  void global(const Token& last);
  void begin_initialiser(const Token& equals);
  void end_initialiser(const Token& last);
  void begin_procedure(const Token& parenthesis);
  void parameter(const Token& last);
  void variadic(const Token& ellipsis);
  void begin_body(const Token& brace);
  void end_body(const Token& brace);
  void local(const Token& last);
  void initialise_local(const Token& equals);

  // Statements.
  void begin_step(const Token& before);
  void begin_assignment(const Token& equals);
  void end_assignment(const Token& last);
  void call_statement(const Token& last);
  void begin_return(const Token& keyword);
  void end_return(const Token& last);
  void bare_block(const Token& before);
  bool for_keyword(const Token& token);
  void missing_condition(const Token& semicolon);

  // Expressions.
  void begin_expression(const Token& before);
  void end_expression(const Token& last);
  bool prefix_operator(const Token& token);
  bool binary_operator(const Token& token);
  void cast(const Token& last);
  void begin_call(const Token& parenthesis);
  void end_call(const Token& parenthesis);
  void begin_subscript(const Token& bracket);
  void end_subscript(const Token& bracket);
  void member(const Token& name);
  void size_of_type(const Token& parenthesis);
  void size_of_expression(const Token& keyword);
  void procedure_name(const Token& token);

 private:
  /// An operator whose right operand has not ended, or, with precedence 0, the start of an expression.
  struct Waiting {
    Instruction instruction;
    int precedence = 0;
    std::size_t short_circuit = 0;  ///< Where the left operand of `&&` or `||` ends in the code.
    std::size_t calls_before = 0;
  };

  void add_prefix(Instruction::Kind kind, const Token& token, Type type = {});
  void flush_operators(int least_precedence);
  /// The type that was parsed last, which must be one that a word can have.
  [[nodiscard]] Type value_type() const;
  [[nodiscard]] Declaration declared_variable(bool is_parameter = false);

  Program program_;
  bool strict_;
  std::vector<Instruction> code_;
  std::vector<Waiting> operators_;
  std::vector<const Token*> open_tokens_;  ///< Of the calls and subscripts under way.
  std::size_t depth_ = 0;
  std::size_t calls_ = 0;
  bool is_for_a_procedure_ = false;

  Type type_;
  const Token* type_token_ = nullptr;
  unsigned stars_ = 0;
  const Token* name_ = nullptr;
  std::vector<const Token*> dimensions_;
  Type open_struct_;

  const Token* statement_ = nullptr;  ///< The first token of the step or initialiser under way.
  Instruction assignment_;
};

}  // namespace brainscan::frontends::cstar

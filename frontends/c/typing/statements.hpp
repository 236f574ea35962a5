#pragma once

#include <map>

#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {

struct Builder;

/// Turns a procedure's statements into labels and jumps.
class Statements {
 public:
  Statements(Builder& builder, Context& context) : builder_(builder), context_(context) {}

  /// Null outside one.
  [[nodiscard]] const Procedure* procedure() const { return procedure_; }
  /// `lengths` is as in `Declared`.
  void begin_procedure(Procedure& procedure, Operand lengths);
  /// Whether only declarations have come so far.
  [[nodiscard]] bool is_at_start() const;
  void add_step(Operand expression, ir::Position position);
  /// Objects come to life at the next statement in their scope. This one does nothing else.
  void add_empty(ir::Position position) { add({.position = position}); }
  /// An object without a name, which lives to the end of the innermost scope.
  Object* hidden_object(const Type* type, ir::Position position);
  /// A scalar that keeps its value to the end of the statement.
  Object* temporary(const Type* type);
  Operand end_block(ir::Position position);

  // Actions.
  void end_procedure(const Token& brace);
  void open_scope(const Token& token);
  void close_scope(const Token& token);
  void begin_block(const Token& brace);
  /// The next token, or the last, is where a step starts.
  void mark_next(const Token& before);
  void mark(const Token& keyword);
  void expression(const Token& last);
  void return_value(const Token& last);
  void return_nothing(const Token& keyword);
  void begin_if(const Token& keyword);
  void if_condition(const Token& last);
  void otherwise(const Token& keyword);
  void end_if(const Token& last);
  bool for_keyword(const Token& token);
  void begin_loop(const Token& last);
  void loop_condition(const Token& last);
  void missing_condition(const Token& semicolon);
  void loop_step(const Token& last);
  void end_round(const Token& last);
  void repeat(const Token& last);
  void repeat_if(const Token& last);
  void begin_switch(const Token& last);
  void case_label(const Token& colon);
  void case_range(const Token& colon);
  void default_label(const Token& colon);
  void end_switch(const Token& last);
  void leave_construct(const Token& keyword);
  void label(const Token& colon);
  void go_to(const Token& name);

  struct Checkpoint {
    Procedure* procedure;
    std::size_t blocks, constructs, marks;
  };
  [[nodiscard]] Checkpoint checkpoint() const {
    return {procedure_, blocks_.size(), constructs_.size(), marks_.size()};
  }
  void restore(const Checkpoint& point);

 private:
  void add_cases(Operand first, Operand last);

  /// An `if` with its `else if`s, a loop or a `switch`.
  struct Construct {
    enum class Kind : std::uint8_t { choice, loop, selection };

    Kind kind = Kind::choice;
    Label end = 0;
    /// Where a false condition, or a value without a case, leads, until that label is placed.
    std::optional<Label> otherwise;
    Label head = 0;
    Label next_round = 0;
    std::optional<Statement> step;  ///< What `for` does after each round.
    Operand selector = nullptr;
    const Object* scope = nullptr;  ///< At the `switch`.
    std::vector<std::pair<ir::Word, Label>>* cases = nullptr;
    tsl::robin_set<ir::Word> values;
  };

  struct NamedLabel {
    Label label = 0;
    ir::Position first_use;
    bool is_placed = false;
  };

  Label new_label();
  NamedLabel& named_label(const Token& name);
  void place(Label label);
  void add(Statement statement);
  void jump(Label target, bool is_step = false, ir::Position position = {});
  void branch(Label target, Label otherwise);
  ir::Position take_mark();
  Statement take_expression(const Token& last);
  void end_construct();
  Construct& innermost(std::initializer_list<Construct::Kind> kinds, const Token& keyword, std::string_view what);

  Builder& builder_;
  Context& context_;
  Procedure* procedure_ = nullptr;
  /// The procedure's body, and then the open statement expressions.
  std::vector<std::vector<Statement>*> blocks_;
  std::vector<Construct> constructs_;
  std::vector<const Token*> marks_;
  std::map<std::string_view, NamedLabel> labels_;
  std::vector<Object*> free_temporaries_, used_temporaries_;
};

}  // namespace brainscan::frontends::c

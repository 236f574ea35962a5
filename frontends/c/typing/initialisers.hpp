#pragma once

#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {

struct Builder;

/// Finds the place within an object for each value of its initialiser, with braces left out or places designated.
class Initialisers {
 public:
  Initialisers(Builder& builder, Context& context) : builder_(builder), context_(context) {}

  /// For a declaration, `equals` is its `=` and `start` where it starts.
  void begin(Object* object, const Token* equals = nullptr, ir::Position start = {});
  [[nodiscard]] const Token* equals() const { return open_.back().equals; }
  [[nodiscard]] ir::Position start() const { return open_.back().start; }
  /// Gives the `initialise` expression, which an object that lasts does not need.
  Operand end(ir::Position position);

  // Actions.
  void begin_list(const Token& brace);
  void end_list(const Token& brace);
  void begin_designators(const Token& before);
  void designate_member(const Token& name);
  void designate_element(const Token& bracket);
  void value(const Token& last);

  [[nodiscard]] std::size_t checkpoint() const { return open_.size(); }
  void restore(std::size_t point) { open_.resize(std::min(open_.size(), point)); }

 private:
  /// The object or a part of it, and which of its own parts is next. A scalar is its own only part.
  struct Level {
    const Type* type = nullptr;
    ir::Word offset = 0;
    ir::Word next = 0;
    bool has_braces = false;
  };

  struct Open {
    Object* object = nullptr;
    const Token* equals = nullptr;
    ir::Position start;
    std::size_t first_expression = 0;
    std::vector<Level> levels;
    ir::Word length = 0;  ///< Of an array without a size, so far.
    ir::Word end = 0;     ///< No value so far lies beyond this offset.
    bool is_designated = false;
  };

  /// The part that comes next, which is the object itself at first.
  Level next_part(ir::Position position);
  void advance();
  Level& designated_level(ir::Position position);
  void clear(const Level& part);
  void add(ir::Word offset, Operand value);
  void add_text(const Level& array, const Expression& literal);

  Builder& builder_;
  Context& context_;
  std::vector<Open> open_;
};

}  // namespace brainscan::frontends::c

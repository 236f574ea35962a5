#include "frontends/c/typing/context.hpp"

namespace brainscan::frontends::c {
namespace {

class CStarRules final : public Rules {
 public:
  explicit CStarRules(Context& context) : context_(context), nodes_(context.nodes), word_(context.types.word) {}

  Operand literal(const Token& token) override {
    const ir::Word value = token.kind == Token::Kind::number ? integer_literal(token, context_.dialect).value
                                                             : character_literal(token, context_.dialect);
    return nodes_.constant(value, word_, token.position);
  }

  Operand unary(Expression::Kind kind, Operand value, ir::Position position) override {
    return nodes_.unary(kind, assigned(word_, value, position), position);
  }

  Operand binary(Operator op, Operand left, Operand right, ir::Position position) override {
    if (op != Operator::add && op != Operator::subtract) {
      expect_type(context_, left->type, right->type, position);
    } else if (left->type->is_pointer() || right->type->is_pointer()) {
      return pointer_arithmetic(context_, op, scalar(left, position), scalar(right, position), position);
    }
    Operand second = cast(word_, right, position);
    // As the hardware does.
    if (op == Operator::shift_left || op == Operator::shift_right)
      second = nodes_.binary(Operator::bit_and, second, nodes_.constant(63, word_, position), position);
    const Operand result = nodes_.binary(op, cast(word_, left, position), second, position);
    return is_comparison(op) || left->type->is_void() ? result : nodes_.convert(result, left->type);
  }

  Operand pointer(Operand value, ir::Position position) override {
    if (!value->type->is_pointer()) return assigned(context_.types.pointer_to(word_), value, position);
    if (value->type->target->is_record()) refuse_construct(position, "a struct as a value");
    return value;
  }

  /// A call that gives nothing gives 0.
  Operand scalar(Operand value, ir::Position position) override {
    return value->type->is_void() ? nodes_.comma(value, nodes_.constant(0, word_, position)) : value;
  }

  Operand cast(const Type* type, Operand value, ir::Position position) override {
    return nodes_.convert(scalar(value, position), type);
  }

  Operand assigned(const Type* type, Operand value, ir::Position position) override {
    expect_type(context_, type, value->type, position);
    return cast(type, value, position);
  }

  Operand passed(const Type* /*type*/, Operand value) override { return scalar(value, value->position); }

 private:
  Context& context_;
  Nodes& nodes_;
  const Type* word_;
};

std::string describe(const Type* type) {
  return type->is_pointer() && !type->target->is_record() ? "uint64_t*" : type->describe();
}

}  // namespace

std::unique_ptr<Rules> cstar_rules(Context& context) { return std::make_unique<CStarRules>(context); }

void expect_type(Context& context, const Type* expected, const Type* found, ir::Position position) {
  if (expected->kind == found->kind) return;
  context.warn(position, "type mismatch, " + describe(expected) + " expected but " + describe(found) + " found");
}

}  // namespace brainscan::frontends::c

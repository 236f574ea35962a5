#pragma once

#include <memory>

#include "frontends/c/syntax/token.hpp"
#include "frontends/c/tree/nodes.hpp"

namespace brainscan::frontends::c {

struct Context;

/// A language's type rules. Operands are values, not places. Each function throws SourceError for what they forbid.
class Rules {
 public:
  virtual ~Rules() = default;

  /// A number or a character.
  virtual Operand literal(const Token& token) = 0;
  /// `negate` or `complement`.
  virtual Operand unary(Expression::Kind kind, Operand value, ir::Position position) = 0;
  /// Any but `&&` and `||`.
  virtual Operand binary(Operator op, Operand left, Operand right, ir::Position position) = 0;
  /// As the operand of `*`.
  virtual Operand pointer(Operand value, ir::Position position) = 0;
  /// As a condition.
  virtual Operand scalar(Operand value, ir::Position position) = 0;
  virtual Operand cast(const Type* type, Operand value, ir::Position position) = 0;
  virtual Operand assigned(const Type* type, Operand value, ir::Position position) = 0;
  /// As an argument. Without a type, no prototype gives one.
  virtual Operand passed(const Type* type, Operand value) = 0;
};

/// Everything is an unsigned word, and a mismatch draws only a warning, as with selfie.
[[nodiscard]] std::unique_ptr<Rules> cstar_rules(Context& context);
/// The promotions and conversions of the standard, with what gcc 12 lets pass under a warning.
[[nodiscard]] std::unique_ptr<Rules> c_rules(Context& context);

// What only C has.
[[nodiscard]] Operand promoted(Context& context, Operand value, ir::Position position);
[[nodiscard]] Operand choice(Context& context, Operand condition, Operand then, Operand otherwise,
                             ir::Position position);

/// For C*: warns unless the two are both pointers, both integers or both `void`.
void expect_type(Context& context, const Type* expected, const Type* found, ir::Position position);

/// `+` or `-` where an operand is a pointer. Both languages agree on it.
[[nodiscard]] Operand pointer_arithmetic(Context& context, Operator op, Operand left, Operand right,
                                         ir::Position position);

}  // namespace brainscan::frontends::c

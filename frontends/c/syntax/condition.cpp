#include "frontends/c/syntax/condition.hpp"

#include "frontends/c/syntax/errors.hpp"
#include "frontends/c/syntax/literals.hpp"
#include "frontends/c/syntax/operators.hpp"

namespace brainscan::frontends::c {
namespace {

using ir::Word;

constexpr std::size_t longest_condition = 1000;

/// There, every integer has 64 bits.
struct Number {
  Word word = 0;
  bool is_signed = true;
  bool has_divided_by_zero = false;  ///< That is no error in an operand that is skipped.
};

Number combined(Operator op, const Number& left, const Number& right) {
  if (op >= Operator::logical_and) {
    const Number& last = (left.word != 0) == (op == Operator::logical_or) ? left : right;
    return {last.word != 0 ? 1U : 0U, true, left.has_divided_by_zero || last.has_divided_by_zero};
  }
  const bool is_shift = op == Operator::shift_left || op == Operator::shift_right;
  const bool is_signed = left.is_signed && (is_shift || right.is_signed);
  const bool divides_by_zero = (op == Operator::divide || op == Operator::remainder) && right.word == 0;
  return {compute(op, is_signed, left.word, right.word, ir::word_width), is_signed || is_comparison(op),
          left.has_divided_by_zero || right.has_divided_by_zero || divides_by_zero};
}

class Condition {
 public:
  explicit Condition(const Token* first) : next_(first) {}

  Number whole() {
    const Number result = choice();
    if (next_->kind != Token::Kind::end) refuse_token(*next_, "an operator", Language::c);
    return result;
  }

 private:
  bool take(std::string_view symbol) { return next_->is(symbol) && ++next_ != nullptr; }

  void need(std::string_view symbol) {
    if (!take(symbol)) refuse_token(*next_, in_quotes(symbol), Language::c);
  }

  Number choice() {
    const Number condition = chain(of_logical_or);
    if (!take("?")) return condition;
    const Number then = choice();
    need(":");
    const Number otherwise = choice();
    const Number& chosen = condition.word != 0 ? then : otherwise;
    return {chosen.word, then.is_signed && otherwise.is_signed,
            condition.has_divided_by_zero || chosen.has_divided_by_zero};
  }

  Number chain(int least_precedence) {
    Number left = operand();
    for (const BinaryOperator* op = nullptr;
         (op = operator_spelled(next_->spelling)) != nullptr && op->precedence >= least_precedence;) {
      ++next_;
      left = combined(op->op, left, chain(op->precedence + 1));
    }
    return left;
  }

  Number operand() {
    const Token& token = *next_;
    if (token.kind == Token::Kind::end) throw SourceError(token.position, "the condition is not complete");
    ++next_;
    if (token.kind == Token::Kind::character)
      return {static_cast<Word>(ir::as_signed(character_literal(token, {}), 8))};
    if (token.kind == Token::Kind::number) {
      const IntegerLiteral literal = integer_literal(token, {});
      return {literal.value, !literal.is_unsigned && literal.value < ir::sign_bit(ir::word_width)};
    }
    if (token.is("(")) {
      const Number inner = choice();
      return need(")"), inner;
    }
    if (!token.is("+") && !token.is("-") && !token.is("~") && !token.is("!"))
      refuse_token(token, "a number", Language::c);
    Number value = operand();
    if (token.is("!")) return combined(Operator::equal, value, {});
    value.word = token.is("-") ? -value.word : token.is("~") ? ~value.word : value.word;
    return value;
  }

  const Token* next_;
};

}  // namespace

bool holds(std::vector<Token> condition) {
  if (condition.size() > longest_condition)
    throw SourceError({}, "the condition has more tokens than the limit of " + std::to_string(longest_condition));
  condition.insert(condition.begin(), Token{});
  condition.emplace_back();
  for (Token& token : condition) token.position = {};
  const Number result = Condition(&condition[1]).whole();
  if (result.has_divided_by_zero) throw SourceError({}, "the condition divides by zero");
  return result.word != 0;
}

}  // namespace brainscan::frontends::c

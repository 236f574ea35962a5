#include "frontends/riscu/assembly/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "ir/op.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Op;
using ir::Word;

struct Infix {
  Token text;
  int precedence = 0;
  Op op = Op::add;
};

constexpr int prefix_precedence = 4;
constexpr auto infixes = std::to_array<Infix>({{"+", 1, Op::add},
                                               {"-", 1, Op::sub},
                                               {"&", 2, Op::bit_and},
                                               {"|", 2, Op::bit_or},
                                               {"^", 2, Op::bit_xor},
                                               {"*", 3, Op::mul},
                                               {"/", 3, Op::sdiv},
                                               {"%", 3, Op::srem},
                                               {"<<", 3, Op::shl},
                                               {">>", 3, Op::lshr}});

bool is_digit(char character) { return character >= '0' && character <= '9'; }

Word number(const Pass& pass, Token token) {
  const char letter = token.size() > 1 && token[0] == '0' ? static_cast<char>(token[1] | ' ') : '\0';
  const int base = letter == 'x' ? 16 : letter == 'b' ? 2 : letter != '\0' ? 8 : 10;
  const Token digits = token.substr(base == 16 || base == 2 ? 2 : 0);
  Word value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc::result_out_of_range) pass.fail(token, "this number does not fit in 64 bits");
  if (error != std::errc{} || stop != digits.data() + digits.size()) {
    pass.fail(token, fmt::format("'{}' is not a number", token));
  }
  return value;
}

/// Dijkstra's shunting yard, whose stacks are on the heap however deep the brackets go.
class Evaluator {
 public:
  explicit Evaluator(Pass& pass) : pass_(pass) {}

  Word run(Operand tokens) {
    bool wants_value = true;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (!wants_value) {
        wants_value = take_after_value(tokens[index]);
      } else if (tokens[index] == "%" && index + 1 < tokens.size()) {
        take_relocation(tokens[++index]);
      } else {
        wants_value = take_before_value(tokens[index]);
      }
    }
    if (wants_value) pass_.fail(tokens.back(), "expected a value after this");
    reduce(1);
    if (!pending_.empty()) pass_.fail(pending_.back().text, "this bracket is never closed");
    return values_.back();
  }

 private:
  /// These two tell whether a value must follow.
  bool take_before_value(Token token) {
    if (token == "(" || token == "-" || token == "+" || token == "~") {
      pending_.push_back({token, token == "(" ? 0 : prefix_precedence});
      return true;
    }
    values_.push_back(value_of(token));
    return false;
  }

  bool take_after_value(Token token) {
    if (token == ")") {
      reduce(1);
      if (pending_.empty()) pass_.fail(token, "this bracket closes nothing");
      pending_.pop_back();
      return false;
    }
    const auto* const infix = std::ranges::find(infixes, token, &Infix::text);
    if (infix == infixes.end()) pass_.fail(token, "expected a comma or an operator before this");
    reduce(infix->precedence);
    pending_.push_back({token, infix->precedence, infix->op});
    return true;
  }

  void take_relocation(Token name) {
    if (name != "hi" && name != "lo")
      pass_.fail(name, fmt::format("%{} is not supported; use %hi and %lo, or la", name));
    pending_.push_back({name, prefix_precedence});
  }

  Word value_of(Token token) {
    if (is_symbol(token)) return pass_.value_of(token);
    if (is_digit(token.front())) return number(pass_, token);
    if (token.front() != '\'') pass_.fail(token, "expected a number or a name");
    return static_cast<std::uint8_t>(unquoted(pass_, token).front());
  }

  void reduce(int least_precedence) {
    for (; !pending_.empty() && pending_.back().precedence >= least_precedence; pending_.pop_back()) {
      const Infix& top = pending_.back();
      const Word last = values_.back();
      if (top.precedence == prefix_precedence) {
        values_.back() = with_prefix(top.text, last);
        continue;
      }
      values_.pop_back();
      if (last == 0 && (top.op == Op::sdiv || top.op == Op::srem)) pass_.complain(top.text, "division by zero");
      values_.back() = ir::apply(top.op, values_.back(), last, ir::word_width);
    }
  }

  static Word with_prefix(Token prefix, Word value) {
    if (prefix == "hi") return high_part(value);
    if (prefix == "lo") return low_part(value);
    return prefix == "-" ? -value : prefix == "~" ? ~value : value;
  }

  Pass& pass_;
  std::vector<Word> values_;
  std::vector<Infix> pending_;  ///< Also prefixes, and open brackets with precedence 0.
};

/// Reads what follows a backslash, and removes it from `rest`.
char take_escape(const Pass& pass, Token& rest) {
  constexpr std::string_view letters = "abfnrtv\\'\"", meanings = "\a\b\f\n\r\t\v\\'\"";
  if (const std::size_t found = letters.find(rest.front()); found != std::string_view::npos) {
    rest.remove_prefix(1);
    return meanings[found];
  }
  const bool is_hex = rest.front() == 'x';
  const Token digits = rest.substr(0, 3).substr(is_hex ? 1 : 0);
  std::uint8_t byte = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
  if (error != std::errc{}) pass.fail(rest, "unknown escape");
  rest.remove_prefix(stop - rest.data());
  return static_cast<char>(byte);
}

}  // namespace

bool is_decimal(Token token) { return !token.empty() && std::ranges::all_of(token, is_digit); }

bool is_symbol(Token token) {
  const char first = token.front();
  if (is_digit(first))
    return (token.back() == 'b' || token.back() == 'f') && is_decimal(token.substr(0, token.size() - 1));
  return Token("\"'()+-*/%&|^~@<>,").find(first) == Token::npos;
}

Word evaluate(Pass& pass, Operand expression) { return Evaluator(pass).run(expression); }

std::string unquoted(const Pass& pass, Token literal) {
  std::string bytes;
  for (Token rest = literal.substr(1, literal.size() - 2); !rest.empty();) {
    const char first = rest.front();
    rest.remove_prefix(1);
    bytes += first == '\\' && !rest.empty() ? take_escape(pass, rest) : first;
  }
  return bytes;
}

}  // namespace brainscan::frontends::riscu

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {

/// A name, number, string, character or operator, as a view into the text.
using Token = std::string_view;
/// Tokens that follow each other in one text.
using Operand = std::span<const Token>;

[[nodiscard]] bool is_decimal(Token token);
/// Whether it is a name or a number.
[[nodiscard]] bool is_word(Token token);
/// Whether it is a name, `.`, or a reference such as `1b` to a numbered label.
[[nodiscard]] bool is_symbol(Token token);
[[nodiscard]] inline bool is_string(Token token) { return token.starts_with('"'); }
[[nodiscard]] inline bool is_value(Token token) {
  return is_word(token) || is_string(token) || token.starts_with('\'');
}
/// A string without its quotes, and any other token as it is.
[[nodiscard]] inline Token without_quotes(Token token) {
  return is_string(token) ? token.substr(1, token.size() - 2) : token;
}
/// Whether nothing stands between two tokens of one text.
[[nodiscard]] inline bool touch(Token first, Token second) { return first.end() == second.begin(); }
/// From the first token to the last, as it is written.
[[nodiscard]] inline std::string_view text_of(Operand tokens) {
  return tokens.empty() ? "" : std::string_view(tokens.front().begin(), tokens.back().end());
}
[[nodiscard]] std::string in_lower_case(Token token);

/// A label, a directive or an instruction.
struct Statement {
  std::vector<Token> tokens;  ///< At least one. A label's end with its colon.
  ir::Position position;
  bool is_label = false;
  /// A macro has made its text, so `position` is that of the macro's use.
  bool is_expanded = false;

  [[nodiscard]] Token name() const { return tokens.front(); }
  [[nodiscard]] Operand rest() const { return Operand(tokens).subspan(1); }
  /// Where one of its tokens stands. For any other token, where the statement does.
  [[nodiscard]] ir::Position position_of(Token token) const;
};

struct OperandList {
  std::vector<Operand> operands;  ///< One is empty where a comma has nothing beside it.
  bool lacks_comma = false;
};

/// Splits at commas, and where simulators let a blank stand for one. For those, `1 -2` is two operands, which
/// `splits_at_signs` asks for.
[[nodiscard]] OperandList split_operands(Operand tokens, bool splits_at_signs);

/// Takes the syntax of the GNU assembler, of RARS and Venus, and selfie's listings. The statements are views into
/// `text`, which is the file `start.file`, or else what a macro has made at `start`. Throws SourceError.
[[nodiscard]] std::vector<Statement> parse_assembly(std::string_view text, ir::Position start, bool is_expanded);

}  // namespace brainscan::frontends::riscu

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {

/// A name, number, string, character or operator, as a view into the text.
using Token = std::string_view;
/// At least one token.
using Operand = std::span<const Token>;

/// A label, a directive or an instruction.
struct Statement {
  enum class Kind : std::uint8_t { label, definition, operation };

  Kind kind = Kind::operation;
  Token name;
  std::vector<Token> tokens;  ///< All after the name, commas included. Of `name = value`, the value.

  [[nodiscard]] std::vector<Operand> operands() const;
};

/// Takes the syntax of the GNU assembler and selfie's listings. The statements are views into `text`.
/// Throws SourceError.
[[nodiscard]] std::vector<Statement> parse_assembly(std::string_view text);

/// An error at a token of `text`.
[[nodiscard]] inline SourceError error_at(std::string_view text, Token token, const std::string& cause) {
  return {{.offset = static_cast<std::uint32_t>(token.data() - text.data())}, cause};
}

}  // namespace brainscan::frontends::riscu

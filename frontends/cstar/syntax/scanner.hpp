#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::cstar {

/// A word or symbol of up to eight characters as a number, so that telling tokens apart is one comparison.
[[nodiscard]] constexpr ir::Word packed(std::string_view spelling) {
  ir::Word word = 0;
  if (spelling.size() > sizeof word) return 0;
  for (const char character : spelling) word = (word << 8U) | static_cast<unsigned char>(character);
  return word;
}

struct Token {
  /// `for`, `struct`, `break` and `continue` are names, as in plain C*. The grammar knows them by their context.
  enum class Kind : std::uint8_t { name, type_word, symbol, number, string, end };

  Kind kind = Kind::end;
  ir::Position position;
  std::string_view text;
  /// A number's or character's value, an index into `Tokens::strings`, or else the `packed` text.
  ir::Word value = 0;

  [[nodiscard]] constexpr bool is(std::string_view spelling) const {
    return kind <= Kind::symbol && value == packed(spelling);
  }
};

struct Tokens {
  /// Those of all files, between two of kind `end`, so that each has neighbours. They refer to the source's text.
  std::vector<Token> tokens;
  std::vector<std::string> strings;  ///< With their escapes resolved.
};

/// Throws SourceError.
[[nodiscard]] Tokens scan(const Source& source);

}  // namespace brainscan::frontends::cstar

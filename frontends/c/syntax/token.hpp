#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "ir/source.hpp"
#include "ir/word.hpp"

namespace brainscan::frontends::c {

enum class Language : std::uint8_t { cstar, c };

/// The first eight characters of a word or symbol as a number, so that telling tokens apart is one comparison.
[[nodiscard]] constexpr ir::Word packed(std::string_view spelling) {
  ir::Word word = 0;
  for (const char character : spelling.substr(0, sizeof word))
    word = (word << 8U) | static_cast<unsigned char>(character);
  return word;
}

struct Token {
  enum class Kind : std::uint8_t {
    name,       ///< In C*, also `for`, `struct`, `break` and `continue`, which the grammar knows by their context.
    type_word,  ///< A keyword that specifies or qualifies a type, or gives a storage class.
    symbol,     ///< Also the other keywords.
    number,
    character,
    string,
    include,  ///< `#include` with its header's name.
    stray,    ///< A byte that starts no token. It is an error only if the preprocessor lets it through.
    end,
  };

  Kind kind = Kind::end;
  bool starts_line = false;
  bool follows_space = false;
  ir::Position position;
  std::string_view text;
  ir::Word spelling = 0;  ///< The `packed` text of a keyword, a symbol or a short name.

  [[nodiscard]] constexpr bool is(std::string_view text_of_it) const { return spelling == packed(text_of_it); }
};

/// Keeps the texts that tokens refer to, where those are not the user's files as they stand.
using Texts = std::deque<std::string>;

[[nodiscard]] inline const Token& after(const Token& token) { return (&token)[1]; }
[[nodiscard]] inline const Token& before(const Token& token) { return (&token)[-1]; }

[[nodiscard]] inline bool is_before(ir::Position a, ir::Position b) {
  return a.file != b.file ? a.file < b.file : a.offset < b.offset;
}

/// The bracket that closes the one that `opening` is, or else the token of kind `end`.
[[nodiscard]] inline const Token* closing(const Token* opening) {
  for (int depth = 0; opening->kind != Token::Kind::end; ++opening) {
    if (opening->is("(") || opening->is("[") || opening->is("{")) ++depth;
    if ((opening->is(")") || opening->is("]") || opening->is("}")) && --depth == 0) break;
  }
  return opening;
}

}  // namespace brainscan::frontends::c

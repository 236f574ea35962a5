#pragma once

#include "frontends/c/syntax/token.hpp"

// The values of literals. Each function throws SourceError for one that the language lacks.
namespace brainscan::frontends::c {

/// Which language is read, and how closely.
struct Dialect {
  Language language = Language::c;
  bool is_strict = false;  ///< Only what selfie compiles.

  [[nodiscard]] bool is_c() const { return language == Language::c; }
  /// Throws if it is strict. `construct` is a singular noun phrase.
  void note_extension(ir::Position position, std::string_view construct) const;
};

struct IntegerLiteral {
  ir::Word value = 0;
  bool is_decimal = true;
  bool is_unsigned = false;
  unsigned longs = 0;  ///< How many `l` its suffix has.
};

[[nodiscard]] IntegerLiteral integer_literal(const Token& token, Dialect dialect);
[[nodiscard]] unsigned char character_literal(const Token& token, Dialect dialect);
/// Without a final zero.
[[nodiscard]] std::string string_literal(const Token& token, Dialect dialect);

}  // namespace brainscan::frontends::c

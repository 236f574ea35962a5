#include "frontends/c/syntax/literals.hpp"

#include <algorithm>
#include <charconv>

#include "frontends/c/syntax/errors.hpp"

namespace brainscan::frontends::c {
namespace {

constexpr std::size_t longest_strict_string = 128;

/// Removes the digits that `text` starts with, but at most `most`, and gives their value if it fits.
std::optional<ir::Word> take_digits(std::string_view& text, int base, std::size_t most = std::string_view::npos) {
  ir::Word value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + std::min(text.size(), most), value, base);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return error == std::errc{} ? std::optional{value} : std::nullopt;
}

/// Removes the escape that `text` starts with.
char take_escape(std::string_view& text, ir::Position position, Dialect dialect) {
  constexpr std::string_view letters = "ntb'\"%\\rafv?e";
  constexpr std::string_view meanings = "\n\t\b'\"%\\\r\a\f\v?\x1B";
  const std::size_t letter = letters.find(text[1]);
  if (letter >= letters.find('r')) dialect.note_extension(position, "this escape");
  const bool is_hex = text[1] == 'x';
  text.remove_prefix(is_hex || letter != std::string_view::npos ? 2 : 1);
  if (letter != std::string_view::npos) return meanings[letter];
  const std::size_t size = text.size();
  const auto value = is_hex ? take_digits(text, 16) : take_digits(text, 8, 3);
  if (text.size() == size) throw SourceError(position, "unknown escape");
  if (!value || *value > 0xFF) throw SourceError(position, "the escape does not fit in a byte");
  return static_cast<char>(*value);
}

std::string unescaped(const Token& token, Dialect dialect) {
  std::string_view text = token.text.substr(1, token.text.size() - 2);
  std::string bytes;
  for (std::size_t plain = text.find('\\'); plain != std::string_view::npos; plain = text.find('\\')) {
    bytes += text.substr(0, plain);
    text.remove_prefix(plain);
    // In C, the text may come from a macro, and the position is that of its use.
    ir::Position position = token.position;
    if (!dialect.is_c()) position.offset += static_cast<std::uint32_t>(text.data() - token.text.data());
    bytes += take_escape(text, position, dialect);
  }
  return bytes += text;
}

}  // namespace

void Dialect::note_extension(ir::Position position, std::string_view construct) const {
  if (is_strict) throw SourceError(position, std::string(construct) + " is not part of selfie's C* (--strict)");
}

IntegerLiteral integer_literal(const Token& token, Dialect dialect) {
  std::string lower(token.text);
  for (char& character : lower) character = static_cast<char>(character | (character >= 'A' ? 0x20 : 0));
  std::string_view rest = lower;
  const int base = rest.starts_with("0x")              ? 16
                   : rest.starts_with("0b")            ? 2
                   : rest[0] == '0' && rest.size() > 1 ? 8
                                                       : 10;
  if (rest.find_first_of(base == 16 ? ".p" : ".e") != std::string_view::npos) {
    if (dialect.is_c()) refuse_unsupported(token.position, "a floating-point literal");
    refuse_construct(token.position, "a floating-point literal");
  }
  if (base == 16 || base == 2) rest.remove_prefix(2);
  const std::size_t size = rest.size();
  const auto value = take_digits(rest, base);
  constexpr std::array<std::string_view, 8> suffixes{"", "u", "l", "ul", "lu", "ll", "ull", "llu"};
  if (rest.size() == size || std::ranges::count(suffixes, rest) == 0)
    throw SourceError(token.position, in_quotes(token.text) + " is not a number");
  if (!dialect.is_c()) {
    if (!rest.empty()) refuse_construct(token.position, "a suffix on an integer literal");
    if (base < 10) refuse_construct(token.position, base == 8 ? "an octal literal" : "a binary literal");
    if (base == 16) dialect.note_extension(token.position, "a hexadecimal literal");
  }
  if (!value) throw SourceError(token.position, "the literal " + in_quotes(token.text) + " does not fit in 64 bits");
  return {*value, base == 10, std::ranges::count(rest, 'u') > 0, static_cast<unsigned>(std::ranges::count(rest, 'l'))};
}

unsigned char character_literal(const Token& token, Dialect dialect) {
  if (token.text[0] == 'L') refuse_unsupported(token.position, "a wide character");
  if (token.text.size() == 3) return static_cast<unsigned char>(token.text[1]);
  dialect.note_extension(token.position, "an escape in a character literal");
  const std::string bytes = unescaped(token, dialect);
  if (bytes.size() != 1) throw SourceError(token.position, std::string(one_byte_in_a_character));
  return static_cast<unsigned char>(bytes[0]);
}

std::string string_literal(const Token& token, Dialect dialect) {
  std::string bytes = unescaped(token, dialect);
  if (bytes.size() > longest_strict_string) dialect.note_extension(token.position, "a string of more than 128 bytes");
  return bytes;
}

}  // namespace brainscan::frontends::c

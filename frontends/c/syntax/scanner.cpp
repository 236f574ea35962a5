#include "frontends/c/syntax/scanner.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::c {
namespace {

namespace x3 = boost::spirit::x3;
using Kind = Token::Kind;

/// A text without the backslashes that join its lines, as C reads it.
class SplicedText {
 public:
  SplicedText(std::string_view original, Language language, Texts& texts) : text_(original) {
    std::string joined;
    std::size_t copied = 0;
    for (std::size_t at = 0; language == Language::c && (at = original.find('\\', at)) != std::string_view::npos;) {
      // Compilers allow blanks before the line's end.
      const std::size_t end = original.find_first_not_of(" \t", ++at);
      if (end == std::string_view::npos || (original[end] != '\n' && original[end] != '\r')) continue;
      joined += original.substr(copied, at - 1 - copied);
      at = copied = end + (original.substr(end, 2) == "\r\n" ? 2 : 1);
      splices_.push_back({joined.size(), copied});
    }
    if (copied != 0) text_ = texts.emplace_back(joined.append(original.substr(copied)));
  }

  [[nodiscard]] std::string_view text() const { return text_; }

  /// Where a part of `text()` starts in the original.
  [[nodiscard]] std::uint32_t offset_of(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    const Splice& last = std::ranges::upper_bound(splices_, offset, {}, &Splice::joined)[-1];
    return static_cast<std::uint32_t>(last.original + offset - last.joined);
  }

 private:
  struct Splice {
    std::size_t joined = 0;
    std::size_t original = 0;
  };

  std::string_view text_;
  std::vector<Splice> splices_{{}};
};

}  // namespace

void scan(std::string_view text, std::uint32_t file, Language language, Texts& texts, std::vector<Token>& tokens) {
  using x3::char_, x3::lit, x3::raw;
  const SplicedText spliced(text, language, texts);
  Token next{.starts_line = true, .position = {.file = file}};
  const auto add = [&](Kind kind) {
    return [&, kind](auto& context) {
      next.kind = kind;
      next.text = {_attr(context).begin(), _attr(context).end()};
      next.position.offset = spliced.offset_of(next.text);
      next.spelling = kind <= Kind::symbol && next.text.size() <= sizeof next.spelling ? packed(next.text) : 0;
      tokens.push_back(next);
      next.starts_line = next.follows_space = false;
    };
  };
  const auto note_space = [&](auto&) { next.follows_space = true; };
  const auto note_line = [&](auto&) { next.starts_line = true; };

  // Ranges instead of Spirit's character classes, which depend on the locale and reject bytes above 127.
  const auto in_c = x3::eps(language == Language::c);
  const auto digit = char_('0', '9');
  const auto letter = char_('a', 'z') | char_('A', 'Z') | '_';
  const auto blank = lit(' ') | '\t' | '\v' | '\f';
  const auto in_line = char_ - '\n' - '\r';
  const auto space = +blank | (lit('\n') | '\r')[note_line] | ("//" >> *in_line) | ("/*" >> *(char_ - "*/") >> "*/");
  const auto word = letter >> *(letter | digit);
  const auto number = -lit('.') >> digit >> *(letter | digit | '.');
  const auto quoted_by = [&](char quote) { return quote >> *(('\\' >> in_line) | (in_line - quote)) >> quote; };
  // In plain C*, '\' is the backslash. No plain program has a third quote straight after it.
  const auto character = (in_c >> -lit('L') >> quoted_by('\'')) |
                         ('\'' >> (('\\' >> in_line >> *(letter | digit) >> '\'') | (char_ >> '\'')));
  const auto include =
      '#' >> *blank >> "include" >> *blank >> (('<' >> *(in_line - '>') >> '>') | ('"' >> *(in_line - '"') >> '"'));
  // In C*, `a--1` is `a + 1`.
  const auto symbol = char_("(){}[],;~?:") | "..." | '.' | "->" | "++" | (in_c >> "--") | "&&" | "||" |
                      (in_c >> '#' >> -lit('#')) | ((lit("<<") | ">>" | char_("*/%+<>=!&|^") | '-') >> -lit('='));
  const auto token =
      x3::omit[space][note_space] | raw[character][add(Kind::character)] | raw[word][add(Kind::name)] |
      raw[number][add(Kind::number)] | raw[include][add(Kind::include)] | raw[quoted_by('"')][add(Kind::string)] |
      (!lit("/*") >> (raw[symbol][add(Kind::symbol)] | raw[char_ >> *(&!in_c >> letter)][add(Kind::stray)]));

  const std::string_view whole = spliced.text().substr(ir::byte_order_mark_size(text));
  const char* rest = whole.data();
  const char* const end = rest + whole.size();
  x3::parse(rest, end, *token);
  if (rest != end)
    throw SourceError({.offset = spliced.offset_of({rest, end}), .file = file}, "the comment is never closed");
}

}  // namespace brainscan::frontends::c

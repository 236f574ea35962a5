#include "frontends/cstar/syntax/scanner.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <optional>

#include "frontends/cstar/syntax/errors.hpp"

namespace brainscan::frontends::cstar {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::size_t longest_source = std::size_t{16} << 20U;
constexpr std::size_t longest_strict_name = 64;
constexpr std::size_t longest_strict_string = 128;

template <class Parser, class Attribute>
bool parses_whole(std::string_view text, const Parser& parser, Attribute& attribute) {
  const char* first = text.data();
  return x3::parse(first, first + text.size(), parser >> x3::eoi, attribute);
}

Token::Kind kind_of_word(std::string_view word) {
  switch (packed(word)) {
    case packed("uint64_t"):
    case packed("int"):
    case packed("char"):
    case packed("unsigned"):
    case packed("const"): return Token::Kind::type_word;
    case packed("void"):
    case packed("sizeof"):
    case packed("if"):
    case packed("else"):
    case packed("while"):
    case packed("return"): return Token::Kind::symbol;
    default: return Token::Kind::name;
  }
}

class FileScanner {
 public:
  FileScanner(const Source& source, std::uint32_t file, Tokens& result)
      : text_(source.files[file].bytes), file_(file), strict_(source.strict), result_(&result) {}

  void scan() {
    using x3::char_, x3::lit, x3::raw;
    const auto call = [this](void (FileScanner::*handle)(std::string_view)) {
      return [this, handle](auto& context) { (this->*handle)({_attr(context).begin(), _attr(context).end()}); };
    };
    // Ranges instead of Spirit's character classes, which depend on the locale and reject bytes above 127.
    const auto digit = char_('0', '9');
    const auto letter = char_('a', 'z') | char_('A', 'Z') | '_';
    const auto blank = lit(' ') | '\t';
    const auto in_line = char_ - '\n' - '\r';
    const auto skipped = +(lit(' ') | char_('\t', '\r')) | ("//" >> *in_line) | ("/*" >> *(char_ - "*/") >> "*/");
    const auto word = letter >> *(letter | digit);
    const auto number = digit >> *(letter | digit | '.');
    // In plain C*, '\' is the backslash. No plain program has a third quote straight after it.
    const auto character = '\'' >> (('\\' >> in_line >> *(letter | digit) >> '\'') | (char_ >> '\''));
    const auto string = '"' >> *(('\\' >> in_line) | (in_line - '"')) >> '"';
    const auto include =
        '#' >> *blank >> "include" >> *blank >> (('<' >> *(in_line - '>') >> '>') | ('"' >> *(in_line - '"') >> '"'));
    const auto symbol = char_("(){}[],;~?:") | "..." | '.' | "->" | "++" | "&&" | "||" |
                        ((lit("<<") | ">>" | char_("*/%+<>=!&|^") | '-') >> -lit('='));
    const auto token = x3::omit[skipped] | raw[word][call(&FileScanner::add_word)] |
                       (!lit("/*") >> raw[symbol][call(&FileScanner::add_symbol)]) |
                       raw[number][call(&FileScanner::add_number)] | raw[character][call(&FileScanner::add_character)] |
                       raw[string][call(&FileScanner::add_string)] | raw[include][call(&FileScanner::skip_include)];

    const char* next = text_.data() + ir::byte_order_mark_size(text_);
    const char* const end = text_.data() + text_.size();
    x3::parse(next, end, *token);
    if (next != end) refuse({next, end});
  }

 private:
  [[nodiscard]] ir::Position position_of(std::string_view part) const {
    return {.offset = static_cast<std::uint32_t>(part.data() - text_.data()), .file = file_};
  }

  void add(Token::Kind kind, std::string_view text, ir::Word value) {
    result_->tokens.push_back({kind, position_of(text), text, value});
  }

  void extension(std::string_view at, std::string_view construct) const {
    note_extension(strict_, position_of(at), construct);
  }

  void add_symbol(std::string_view text) { add(Token::Kind::symbol, text, packed(text)); }

  void skip_include(std::string_view text) { extension(text, "#include"); }

  void add_word(std::string_view text) {
    if (text == "__LINE__") {
      if (!lines_) lines_.emplace(text_);
      return add(Token::Kind::number, text, lines_->line(position_of(text).offset));
    }
    if (text == "__func__") return add_symbol(text);
    if (text[0] == '_') extension(text, "a name that starts with '_'");
    if (text.size() > longest_strict_name) extension(text, "a name of more than 64 characters");
    add(kind_of_word(text), text, packed(text));
  }

  void add_number(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const std::string_view digits = text.substr(is_hex ? 2 : 0);
    const std::size_t stray = digits.find_first_not_of(is_hex ? "0123456789abcdefABCDEF" : "0123456789");
    if (digits.empty() || stray != std::string_view::npos) refuse_number(text, digits.empty() ? '\0' : digits[stray]);
    if (is_hex) extension(text, "a hexadecimal literal");
    if (!is_hex && text.size() > 1 && text[0] == '0') refuse_construct(position_of(text), "an octal literal");
    ir::Word value = 0;
    if (!(is_hex ? parses_whole(digits, x3::uint_parser<ir::Word, 16>{}, value)
                 : parses_whole(digits, x3::uint_parser<ir::Word>{}, value))) {
      throw SourceError(position_of(text), "the literal " + quoted(text) + " does not fit in 64 bits");
    }
    if (value > ir::sign_bit(ir::word_width) && result_->tokens.back().is("-") && !follows_operand()) {
      extension(text, "a negative literal below -2^63");
    }
    add(Token::Kind::number, text, value);
  }

  /// Whether the last token is a binary operator, as far as the one before it tells.
  [[nodiscard]] bool follows_operand() const {
    const Token* before = &result_->tokens.back() - 1;
    if (before->is(")")) return before[-1].kind != Token::Kind::type_word && !before[-1].is("*");
    return before->kind == Token::Kind::name || before->kind == Token::Kind::number;
  }

  [[noreturn]] void refuse_number(std::string_view text, char stray) const {
    const auto is_one_of = [&](std::string_view set) { return set.find(stray) != std::string_view::npos; };
    if (is_one_of(".eE")) refuse_construct(position_of(text), "a floating-point literal");
    if (is_one_of("uUlL")) refuse_construct(position_of(text), "a suffix on an integer literal");
    if (text.starts_with("0b")) refuse_construct(position_of(text), "a binary literal");
    throw SourceError(position_of(text), quoted(text) + " is not a number");
  }

  void add_character(std::string_view text) {
    std::string bytes(text.substr(1, text.size() - 2));
    if (bytes.size() > 1) {
      extension(text, "an escape in a character literal");
      bytes = unescaped(text.substr(1, text.size() - 2));
    }
    if (bytes.size() != 1) refuse(text);
    add(Token::Kind::number, text, static_cast<unsigned char>(bytes[0]));
  }

  void add_string(std::string_view text) {
    std::string bytes = unescaped(text.substr(1, text.size() - 2));
    if (bytes.size() > longest_strict_string) extension(text, "a string of more than 128 bytes");
    add(Token::Kind::string, text, result_->strings.size());
    result_->strings.push_back(std::move(bytes));
  }

  [[nodiscard]] std::string unescaped(std::string_view text) const {
    std::string bytes;
    for (std::size_t plain = text.find('\\'); plain != std::string_view::npos; plain = text.find('\\')) {
      bytes += text.substr(0, plain);
      text.remove_prefix(plain);
      bytes += take_escape(text);
    }
    return bytes += text;
  }

  /// Removes the escape that `text` starts with.
  char take_escape(std::string_view& text) const {
    constexpr std::string_view letters = "ntb'\"%\\rafv?";
    constexpr std::string_view meanings = "\n\t\b'\"%\\\r\a\f\v?";
    const std::size_t letter = letters.find(text.substr(1, 1));
    if (letter >= letters.find('r')) extension(text, "this escape");
    if (letter != std::string_view::npos && text.size() > 1) {
      text.remove_prefix(2);
      return meanings[letter];
    }
    const char* next = text.data() + 1;
    const char* const end = text.data() + text.size();
    unsigned value = 0;
    const auto numeric = ('x' >> x3::hex) | x3::uint_parser<unsigned, 8, 1, 3>{};
    if (!x3::parse(next, end, numeric, value)) throw SourceError(position_of(text), "unknown escape");
    if (value > 0xFF) throw SourceError(position_of(text), "the escape does not fit in a byte");
    text = {next, end};
    return static_cast<char>(value);
  }

  /// Says why no token starts `rest`.
  [[noreturn]] void refuse(std::string_view rest) const {
    const ir::Position position = position_of(rest);
    if (rest.starts_with("/*")) throw SourceError(position, "the comment is never closed");
    if (rest[0] == '"') throw SourceError(position, "the string is not closed on its line");
    if (rest[0] == '\'') throw SourceError(position, "a character literal holds exactly one byte between its quotes");
    if (rest[0] == '#') {
      const std::string_view line = rest.substr(std::min(rest.find_first_not_of("# \t"), rest.size()));
      const std::string name(line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz")));
      if (name == "include") throw SourceError(position, "expected <FILE> or \"FILE\" after #include");
      refuse_construct(position, "the preprocessor directive " + quoted("#" + name));
    }
    if (rest[0] > ' ' && rest[0] <= '~') throw SourceError(position, "unexpected " + quoted(rest.substr(0, 1)));
    throw SourceError(position, "unexpected byte " + std::to_string(static_cast<unsigned char>(rest[0])) +
                                    "; outside comments and literals, C* is ASCII text");
  }

  std::string_view text_;
  std::uint32_t file_;
  bool strict_;
  Tokens* result_;
  std::optional<ir::LineIndex> lines_;
};

}  // namespace

Tokens scan(const Source& source) {
  std::size_t size = 0;
  for (const ir::SourceFile& file : source.files) size += file.bytes.size();
  if (size > longest_source) throw SourceError({}, "the C* source is larger than the limit of 16 MiB");

  Tokens result;
  result.tokens.reserve(size / 4 + 2);
  result.tokens.emplace_back();
  const auto files = static_cast<std::uint32_t>(source.files.size());
  for (std::uint32_t file = 0; file < files; ++file) FileScanner(source, file, result).scan();
  result.tokens.emplace_back();
  return result;
}

}  // namespace brainscan::frontends::cstar

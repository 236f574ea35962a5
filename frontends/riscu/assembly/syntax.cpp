#include "frontends/riscu/assembly/syntax.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

namespace brainscan::frontends::riscu {
namespace {

namespace x3 = boost::spirit::x3;

/// Spirit's own character classes assert on the bytes of UTF-8, and its sets of characters take time to build.
template <class Test>
struct CharacterIf : x3::char_parser<CharacterIf<Test>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  template <class Context>
  [[nodiscard]] bool test(char character, const Context& /*context*/) const {
    return Test{}(character);
  }
};

template <class Test>
constexpr CharacterIf<Test> character_if(Test /*test*/) {
  return {};
}

constexpr bool is_any_of(std::string_view set, char character) { return set.find(character) != set.npos; }

constexpr auto any = character_if([](char) { return true; });
constexpr auto digit = character_if([](char c) { return c >= '0' && c <= '9'; });
constexpr auto letter = character_if([](char c) { return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || (c & 0x80) != 0; });
constexpr auto name_sign = character_if([](char c) { return c == '_' || c == '.' || c == '$'; });
constexpr auto blank = character_if([](char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; });
constexpr auto sign = character_if([](char c) { return is_any_of("()+-*%&|^~@", c); });

Token token_of(const auto& context) { return {x3::_attr(context).begin(), x3::_attr(context).end()}; }

std::string cause_of(std::string_view rest) {
  if (rest.starts_with("/*")) return "this comment is never closed";
  if (rest.starts_with('"')) return "this string is not closed on its line";
  if (rest.starts_with('\'')) return "expected one character between single quotes";
  if (rest.starts_with(',')) return "unexpected comma; it stands between two operands of an instruction";
  const char first = rest.front();
  if (first > ' ' && first <= '~') return std::string("unexpected '") + first + "'";
  return "unexpected byte " + std::to_string(static_cast<std::uint8_t>(first)) + "; assembly is UTF-8 text";
}

}  // namespace

std::vector<Operand> Statement::operands() const {
  std::vector<Operand> result;
  for (auto begin = tokens.begin(); begin != tokens.end();) {
    const auto comma = std::find(begin, tokens.end(), ",");
    result.emplace_back(begin, comma);
    begin = comma == tokens.end() ? comma : comma + 1;
  }
  return result;
}

// The grammar is flat: expressions stay lists of tokens, so no input can make the parser recurse.
std::vector<Statement> parse_assembly(std::string_view text) {
  std::vector<Statement> statements;
  const auto start = [&](auto& context) { statements.push_back({.name = token_of(context)}); };
  const auto mark_label = [&](auto&) { statements.back().kind = Statement::Kind::label; };
  const auto mark_definition = [&](auto&) { statements.back().kind = Statement::Kind::definition; };
  const auto add_token = [&](auto& context) { statements.back().tokens.push_back(token_of(context)); };

  using x3::lit;
  const auto gap = *(blank | "/*" >> *(any - "*/") >> "*/");
  const auto comment = (lit('#') | "//") >> *(any - x3::eol);
  const auto word = +(letter | digit | name_sign);
  const auto escape = '\\' >> (any - x3::eol);
  const auto string = '"' >> *(escape | (any - '"' - x3::eol)) >> '"';
  const auto character = '\'' >> (escape | (any - x3::eol)) >> '\'';
  const auto token = word | sign | string | character | "<<" | ">>" | ('/' >> !(lit('/') | '*'));
  const auto operand = +(x3::raw[token][add_token] >> gap);
  const auto operands = -(operand >> *(&(',' >> gap >> token) >> x3::raw[','][add_token] >> gap >> operand));

  // What `selfie -S` puts around an instruction: `0x1C4(~7): 0xF79FF0EF: jal ra,-34[0x13C]`.
  const auto hex = "0x" >> +(digit | letter);
  const auto listing_column = hex >> -("(~" >> +digit >> ')') >> ':';
  const auto listing_target = '[' >> hex >> ']' >> gap;

  const auto rest = lit(':')[mark_label] | (-(lit('=')[mark_definition] >> gap) >> operands >> -listing_target);
  const auto statement = x3::raw[word][start] >> gap >> rest;
  const auto program = *(gap >> (x3::eol | listing_column | statement | comment | ';')) >> gap;

  const char* position = text.data() + ir::byte_order_mark_size(text);
  const char* const end = text.data() + text.size();
  x3::parse(position, end, program);
  if (position != end) throw error_at(text, {position, end}, cause_of({position, end}));
  return statements;
}

}  // namespace brainscan::frontends::riscu

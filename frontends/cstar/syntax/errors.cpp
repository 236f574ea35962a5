#include "frontends/cstar/syntax/errors.hpp"

#include <array>
#include <optional>
#include <span>

namespace brainscan::frontends::cstar {
namespace {

/// Words and symbols of C, each between spaces, and what they are. In C*, the words are ordinary names.
struct Foreign {
  std::string_view spellings;
  std::string_view what;
  std::string_view advice;
};

constexpr std::array foreign_constructs{
    Foreign{" long short signed float double bool _Bool size_t ssize_t uintptr_t uint8_t uint16_t uint32_t int8_t "
            "int16_t int32_t int64_t FILE ",
            "the type", "use uint64_t"},
    Foreign{" static extern register auto volatile inline restrict ", "the specifier", "leave it out"},
    Foreign{" typedef enum union ", "the declaration", ""},
    Foreign{" switch case default ", "the statement", "use if and else"},
    Foreign{" do ", "the loop", "use while"},
    Foreign{" goto asm ", "the statement", ""},
    Foreign{" ++ ", "the increment operator", "write x = x + 1"},
    Foreign{" -- ", "the decrement operator", "write x = x - 1"},
    Foreign{" += -= *= /= %= &= |= ^= <<= >>= ", "the compound assignment", "write the assignment out"},
    Foreign{" ? ", "the conditional operator", "use if and else"},
    Foreign{" . ", "the member operator", "use a pointer and ->"},
    Foreign{" : ", "a label or bit-field with", ""},
};

/// Programs define these themselves, so they explain a missing declaration but no syntax error.
constexpr std::array library_names{
    Foreign{" NULL ", "the constant", "write (uint64_t*) 0"},
    Foreign{" true false EOF ", "the constant", "write a number"},
    Foreign{" printf puts putchar fprintf ", "the library procedure", "use write"},
    Foreign{" scanf getchar fgets ", "the library procedure", "use read"},
    Foreign{" free calloc realloc ", "the library procedure", "malloc gives zeroed memory that is never reused"},
};

void refuse_if_in(std::span<const Foreign> table, ir::Position position, std::string_view spelling) {
  const std::string word = " " + std::string(spelling) + " ";
  for (const Foreign& foreign : table) {
    if (foreign.spellings.find(word) == std::string_view::npos) continue;
    throw SourceError(position, std::string(foreign.what) + " " + quoted(spelling) + " is not part of C*" +
                                    (foreign.advice.empty() ? "" : "; ") + std::string(foreign.advice));
  }
}

/// The construct that a symbol of C* starts where the grammar does not allow it.
std::optional<std::string_view> misplaced_construct(const Token& found, std::string_view expected) {
  if (expected == "an expression") {
    if (found.is("&")) return "the address-of operator '&'";
    if (found.is("+")) return "the unary '+'";
    if (found.is("{")) return "an initialiser list";
  } else if (expected == "';'" || expected == "')'" || expected == "']'") {
    if (found.is("=")) return "an assignment inside an expression";
    if (found.is(",")) return "the comma operator, or a comma between declared variables,";
    if (found.kind == Token::Kind::string && (&found)[-1].kind == Token::Kind::string) return "joining string literals";
  } else if (expected == "a name" && found.is("(")) {
    return "a function pointer";
  } else if (expected == "a type") {
    if (found.kind == Token::Kind::name && (&found)[-1].is("(")) return "a parameter without a type";
  }
  return std::nullopt;
}

}  // namespace

std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 80;
  return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

void refuse_construct(ir::Position position, std::string_view construct) {
  throw SourceError(position, std::string(construct) + " is not part of C*");
}

void note_extension(bool strict, ir::Position position, std::string_view construct) {
  if (strict) throw SourceError(position, std::string(construct) + " is not part of selfie's C* (--strict)");
}

void refuse_if_foreign(ir::Position position, std::string_view spelling) {
  refuse_if_in(foreign_constructs, position, spelling);
}

bool ends_decrement(const Token& token) {
  return token.is("-") && (&token)[-1].is("-") && (&token)[-1].text.data() + 1 == token.text.data();
}

void refuse_token(const Token& found, std::string_view expected) {
  const Token& previous = (&found)[-1];
  if (ends_decrement(previous)) refuse_if_foreign((&previous)[-1].position, "--");
  if (found.is("-") && ends_decrement((&found)[1])) refuse_if_foreign(found.position, "--");
  // A type that C* lacks has been taken for a variable, also in `(long*) x`.
  const Token* word = previous.is(")") ? &previous - 1 : &previous;
  while (word->is("*")) --word;
  if (word->kind == Token::Kind::name) refuse_if_foreign(word->position, word->text);
  if (found.kind <= Token::Kind::symbol) refuse_if_foreign(found.position, found.text);
  if (const auto construct = misplaced_construct(found, expected)) refuse_construct(found.position, *construct);

  // What lacks its semicolon is the statement before, which is often on another line than the next token.
  ir::Position position = found.position;
  if (expected == "';'" || (found.kind == Token::Kind::end && previous.position)) {
    position = previous.position;
    position.offset += static_cast<std::uint32_t>(previous.text.size());
  }
  const std::string what = found.kind == Token::Kind::end      ? "the end of the file"
                           : found.kind == Token::Kind::string ? "a string"
                           : found.kind == Token::Kind::number ? "a literal"
                                                               : quoted(found.text);
  throw SourceError(position, "expected " + std::string(expected) + " before " + what);
}

void refuse_undeclared(ir::Position position, std::string_view what, std::string_view name) {
  refuse_if_foreign(position, name);
  refuse_if_in(library_names, position, name);
  throw SourceError(position, "the " + std::string(what) + " " + quoted(name) + " is not declared");
}

}  // namespace brainscan::frontends::cstar

#include "frontends/c/syntax/errors.hpp"

#include <array>
#include <optional>
#include <span>

namespace brainscan::frontends::c {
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

/// What a C program lacks if one of these is not declared.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> headers{{
    {" NULL size_t ", "stddef.h"},
    {" EOF FILE stdin stdout stderr ", "stdio.h"},
    {" bool true false ", "stdbool.h"},
    {" EXIT_SUCCESS EXIT_FAILURE ", "stdlib.h"},
    {" INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX CHAR_BIT ", "limits.h"},
    {" int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ", "stdint.h"},
}};

bool is_among(std::string_view spellings, std::string_view spelling) {
  return spellings.find(" " + std::string(spelling) + " ") != std::string_view::npos;
}

void refuse_if_in_header(ir::Position position, std::string_view name) {
  for (const auto& [names, header] : headers) {
    if (is_among(names, name))
      throw SourceError(position, in_quotes(name) + " is not declared; add #include <" + std::string(header) + ">");
  }
}

void refuse_if_in(std::span<const Foreign> table, ir::Position position, std::string_view spelling) {
  for (const Foreign& foreign : table) {
    if (!is_among(foreign.spellings, spelling)) continue;
    throw SourceError(position, std::string(foreign.what) + " " + in_quotes(spelling) + " is not part of C*" +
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
    if (found.kind == Token::Kind::string && before(found).kind == Token::Kind::string)
      return "joining string literals";
  } else if (expected == "a name" && found.is("(")) {
    return "a function pointer";
  } else if (expected == "a type") {
    if (found.kind == Token::Kind::name && before(found).is("(")) return "a parameter without a type";
  }
  return std::nullopt;
}

/// Throws if the token is wrong because it, or the one before it, belongs to C.
void refuse_if_c(const Token& found, std::string_view expected) {
  const Token& previous = before(found);
  if (ends_decrement(previous)) refuse_if_foreign(before(previous).position, "--");
  if (found.is("-") && ends_decrement(after(found))) refuse_if_foreign(found.position, "--");
  // A type that C* lacks has been taken for a variable, also in `(long*) x`.
  const Token* word = previous.is(")") ? &previous - 1 : &previous;
  while (word->is("*")) --word;
  if (word->kind == Token::Kind::name) refuse_if_foreign(word->position, word->text);
  if (found.kind <= Token::Kind::symbol) refuse_if_foreign(found.position, found.text);
  if (const auto construct = misplaced_construct(found, expected)) refuse_construct(found.position, *construct);
}

[[noreturn]] void refuse_stray(const Token& stray) {
  const char first = stray.text[0];
  if (first == '"') throw SourceError(stray.position, "the string is not closed on its line");
  if (first == '\'') throw SourceError(stray.position, std::string(one_byte_in_a_character));
  if (stray.text == "#include") throw SourceError(stray.position, "expected <FILE> or \"FILE\" after #include");
  if (first == '#') refuse_construct(stray.position, "the preprocessor directive " + in_quotes(stray.text));
  if (first > ' ' && first <= '~')
    throw SourceError(stray.position, "unexpected " + in_quotes(stray.text.substr(0, 1)));
  throw SourceError(stray.position, "unexpected byte " + std::to_string(static_cast<unsigned char>(first)) +
                                        "; outside comments and literals, a program is ASCII text");
}

}  // namespace

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

void refuse_construct(ir::Position position, std::string_view construct) {
  throw SourceError(position, std::string(construct) + " is not part of C*");
}

void refuse_unsupported(ir::Position position, std::string_view construct) {
  throw SourceError(position, std::string(construct) + " is not supported");
}

void refuse_unless_compiled(ir::Position position, std::string_view construct) {
  throw SourceError(position, std::string(construct) +
                                  " is not supported; a freestanding RISC-V build of the program can be checked");
}

void refuse_if_foreign(ir::Position position, std::string_view spelling) {
  refuse_if_in(foreign_constructs, position, spelling);
}

bool ends_decrement(const Token& token) { return token.is("-") && before(token).is("-") && !token.follows_space; }

void refuse_token(const Token& found, std::string_view expected, Language language) {
  if (found.kind == Token::Kind::stray) refuse_stray(found);
  if (language == Language::cstar) refuse_if_c(found, expected);
  if (found.kind == Token::Kind::symbol && (found.is("asm") || found.is("_Generic")))
    refuse_unsupported(found.position, in_quotes(found.text));

  // What lacks its semicolon is the statement before, which is often on another line than the next token.
  const Token& previous = before(found);
  ir::Position position = found.position;
  if ((expected == "';'" || found.kind == Token::Kind::end) && previous.position) {
    position = previous.position;
    position.offset += static_cast<std::uint32_t>(previous.text.size());
  }
  const std::string what = found.kind == Token::Kind::end      ? "the end of the file"
                           : found.kind == Token::Kind::string ? "a string"
                           : found.kind > Token::Kind::symbol  ? "a literal"
                                                               : in_quotes(found.text);
  throw SourceError(position, "expected " + std::string(expected) + " before " + what);
}

void refuse_undeclared(ir::Position position, std::string_view what, std::string_view name, Language language) {
  if (language == Language::cstar) {
    refuse_if_foreign(position, name);
    refuse_if_in(library_names, position, name);
  } else {
    refuse_if_in_header(position, name);
    if (name.starts_with("pthread_") || name.starts_with("thrd_")) refuse_unsupported(position, "a thread");
  }
  throw SourceError(position, "the " + std::string(what) + " " + in_quotes(name) + " is not declared");
}

}  // namespace brainscan::frontends::c

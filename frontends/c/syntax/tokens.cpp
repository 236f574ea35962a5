#include "frontends/c/syntax/tokens.hpp"

#include <algorithm>
#include <optional>

#include "frontends/c/syntax/errors.hpp"
#include "frontends/c/syntax/preprocessor.hpp"
#include "frontends/c/syntax/scanner.hpp"

namespace brainscan::frontends::c {
namespace {

using Kind = Token::Kind;

constexpr std::size_t longest_strict_name = 64;

Kind kind_in_cstar(const Token& word) {
  switch (word.spelling) {
    case packed("uint64_t"):
    case packed("int"):
    case packed("char"):
    case packed("unsigned"):
    case packed("const"):
    case packed("void"): return Kind::type_word;
    case packed("sizeof"):
    case packed("if"):
    case packed("else"):
    case packed("while"):
    case packed("return"):
    case packed("__func__"): return Kind::symbol;
    default: return Kind::name;
  }
}

Kind kind_in_c(const Token& word) {
  switch (word.spelling) {
    case packed("uint64_t"): return Kind::name;
    case packed("short"):
    case packed("long"):
    case packed("signed"):
    case packed("_Bool"):
    case packed("float"):
    case packed("double"):
    case packed("_Complex"):
    case packed("_Atomic"):
    case packed("_Alignas"):
    case packed("__thread"):
    case packed("__int128"):
    case packed("volatile"):
    case packed("static"):
    case packed("extern"):
    case packed("auto"):
    case packed("register"):
    case packed("inline"):
    case packed("typedef"): return Kind::type_word;
    case packed("struct"):
    case packed("union"):
    case packed("enum"):
    case packed("do"):
    case packed("for"):
    case packed("switch"):
    case packed("case"):
    case packed("default"):
    case packed("break"):
    case packed("continue"):
    case packed("goto"):
    case packed("asm"):
    case packed("_Alignof"):
    case packed("_Generic"):
    case packed("_Static_assert"): return Kind::symbol;
    default: return kind_in_cstar(word);
  }
}

/// Other spellings of keywords. Those that mean nothing to a check have none.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> synonyms{{
    {"restrict", ""},
    {"__restrict", ""},
    {"__restrict__", ""},
    {"__extension__", ""},
    {"_Noreturn", ""},
    {"__inline", "inline"},
    {"__inline__", "inline"},
    {"__const", "const"},
    {"__signed__", "signed"},
    {"__volatile__", "volatile"},
    {"__asm", "asm"},
    {"__asm__", "asm"},
    {"__alignof__", "_Alignof"},
    {"_Thread_local", "__thread"},
    {"_Static_assert", "_Static_assert"},
    {"__FUNCTION__", "__func__"},
    {"__PRETTY_FUNCTION__", "__func__"},
    {"__attribute", "__attribute__"},
}};

/// Gives the last token of an `__attribute__((...))`. Only those may be ignored that leave the program's meaning.
const Token* skip_attribute(const Token* keyword) {
  constexpr std::array<std::string_view, 8> meaningful{"packed",      "aligned",    "mode",  "vector_size",
                                                       "constructor", "destructor", "alias", "cleanup"};
  const Token* const last = closing(keyword + 1);
  if (!keyword[1].is("(") || last->kind == Kind::end) refuse_token(keyword[1], "'((...))'", Language::c);
  for (const Token* token = keyword; token != last; ++token) {
    const std::string_view text = token->text;
    const bool is_wrapped = text.size() > 4 && text.starts_with("__");
    if (std::ranges::count(meaningful, is_wrapped ? text.substr(2, text.size() - 4) : text) > 0)
      refuse_unsupported(token->position, "the attribute " + in_quotes(text));
  }
  return last;
}

void finish_c(Tokens& tokens) {
  Token* kept = tokens.data() + 1;
  for (const Token* next = kept; next->kind != Kind::end; ++next) {
    Token token = *next;
    if (token.kind == Kind::name) {
      const auto* const synonym = token.text[0] == '_' || token.is("restrict")
                                      ? std::ranges::find(synonyms, token.text, &decltype(synonyms)::value_type::first)
                                      : synonyms.end();
      const std::string_view text = synonym == synonyms.end() ? token.text : synonym->second;
      if (text == "__attribute__") next = skip_attribute(next);
      if (text.empty() || text == "__attribute__") continue;
      if (synonym != synonyms.end()) token.spelling = packed(text);
      token.kind = kind_in_c(token);
    }
    *kept++ = token;
  }
  tokens.resize(static_cast<std::size_t>(kept - tokens.data()));
  tokens.emplace_back();
}

void finish_cstar(Tokens& tokens, std::span<const ir::SourceFile> files, Dialect dialect, Texts& texts) {
  std::vector<std::optional<ir::LineIndex>> lines(files.size());
  for (Token& token : tokens) {
    if (token.kind == Kind::include) dialect.note_extension(token.position, "#include");
    if (token.kind != Kind::name) continue;
    token.kind = kind_in_cstar(token);
    if (token.is("__LINE__")) {
      std::optional<ir::LineIndex>& index = lines[token.position.file];
      if (!index) index.emplace(files[token.position.file].bytes);
      token = {.kind = Kind::number,
               .position = token.position,
               .text = texts.emplace_back(std::to_string(index->line(token.position.offset)))};
    } else if (token.kind == Kind::name && dialect.is_strict) {
      if (token.text[0] == '_') dialect.note_extension(token.position, "a name that starts with '_'");
      if (token.text.size() > longest_strict_name)
        dialect.note_extension(token.position, "a name of more than 64 characters");
    }
  }
  std::erase_if(tokens, [](const Token& token) { return token.kind == Kind::include; });
}

}  // namespace

Tokens tokens_of(std::span<const ir::SourceFile> files, std::uint32_t first_file, const Source& source, Dialect dialect,
                 Texts& texts, ir::Origin& origin) {
  Tokens tokens(1);
  for (const ir::SourceFile& file : files) {
    tokens.reserve(tokens.size() + file.bytes.size() / 4);
    scan(file.bytes, first_file++, dialect.language, texts, tokens);
  }
  if (dialect.is_c() && needs_preprocessor(tokens)) {
    const std::vector<Token> expanded = preprocess(std::span(tokens).subspan(1), source, texts, origin);
    tokens.resize(1);
    tokens.insert(tokens.end(), expanded.begin(), expanded.end());
  }
  tokens.emplace_back();
  if (dialect.is_c()) {
    finish_c(tokens);
  } else {
    finish_cstar(tokens, files, dialect, texts);
  }
  return tokens;
}

Tokens tokens_of_plain_c(std::string_view text, Texts& texts) {
  Tokens tokens(1);
  tokens.reserve(text.size() / 3);
  scan(text, 0, Language::c, texts, tokens);
  tokens.emplace_back();
  finish_c(tokens);
  return tokens;
}

}  // namespace brainscan::frontends::c

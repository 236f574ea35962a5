#include "frontends/c/language.hpp"

#include "frontends/c/syntax/scanner.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::c {

Language language_of(std::span<const ir::SourceFile> files) {
  bool uses_word = false;
  for (const ir::SourceFile& file : files) {
    if (file.bytes.find("uint64_t") == std::string::npos && files.size() == 1) break;
    Texts texts;
    std::vector<Token> tokens;
    tokens.reserve(file.bytes.size() / 4);
    try {
      scan(file.bytes, 0, Language::cstar, texts, tokens);
    } catch (const SourceError&) {  // What comes before the error decides.
    }
    bool is_in_typedef = false;
    for (const Token& token : tokens) {
      if (token.kind == Token::Kind::include || token.text == "#include" || token.text.starts_with("#if"))
        return Language::c;
      is_in_typedef = token.is("typedef") || (is_in_typedef && !token.is(";"));
      if (!token.is("uint64_t")) continue;
      const bool is_first = &token == tokens.data();
      const bool is_macro = !is_first && (before(token).text == "#define" || before(token).is("define"));
      if (is_macro || (is_in_typedef && !before(token).is("typedef") && !before(token).is("{"))) return Language::c;
      uses_word = true;
    }
  }
  return uses_word ? Language::cstar : Language::c;
}

}  // namespace brainscan::frontends::c

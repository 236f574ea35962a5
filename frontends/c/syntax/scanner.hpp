#pragma once

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {

/// Appends the tokens of a file, in which every word is still a `name`. Throws SourceError for an unclosed comment.
void scan(std::string_view text, std::uint32_t file, Language language, Texts& texts, std::vector<Token>& tokens);

}  // namespace brainscan::frontends::c

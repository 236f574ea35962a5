#pragma once

#include <span>

#include "frontends/c/syntax/token.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::c {

/// The limit on a program's text, with all that it includes.
inline constexpr std::size_t longest_source = std::size_t{16} << 20U;

/// Whether there is a directive, or a name that may be a predefined macro.
[[nodiscard]] bool needs_preprocessor(std::span<const Token> tokens);

/// Carries out the directives of one file, and expands its macros. What comes from a macro's body has the position of
/// the macro's use, and what comes from a standard header that of its `#include`. Local includes are added to
/// `origin`. Throws SourceError.
[[nodiscard]] std::vector<Token> preprocess(std::span<const Token> tokens, const Source& source, Texts& texts,
                                            ir::Origin& origin);

}  // namespace brainscan::frontends::c

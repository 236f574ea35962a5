#pragma once

#include "frontends/c/syntax/literals.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::c {

/// What the grammar reads: tokens with their keywords told apart, between two of kind `end` so that each has
/// neighbours.
using Tokens = std::vector<Token>;

/// The tokens of the given files, as if joined. For C, they are preprocessed, and what they include is added to
/// `origin`. Throws SourceError.
[[nodiscard]] Tokens tokens_of(std::span<const ir::SourceFile> files, std::uint32_t first_file, const Source& source,
                               Dialect dialect, Texts& texts, ir::Origin& origin);

/// The same for a C text that needs no preprocessor.
[[nodiscard]] Tokens tokens_of_plain_c(std::string_view text, Texts& texts);

}  // namespace brainscan::frontends::c

#pragma once

#include <string>
#include <string_view>

#include "frontends/cstar/syntax/scanner.hpp"

// The wording of errors. Whoever knows C is told which of its constructs C* lacks, not just that a token is wrong.
namespace brainscan::frontends::cstar {

/// In quotes, and shortened if it is very long.
[[nodiscard]] std::string quoted(std::string_view text);

/// `construct` is a singular noun phrase.
[[noreturn]] void refuse_construct(ir::Position position, std::string_view construct);

/// Throws if `strict`: the construct is one of the extensions.
void note_extension(bool strict, ir::Position position, std::string_view construct);

/// Throws if the word or symbol is one of C that C* lacks.
void refuse_if_foreign(ir::Position position, std::string_view spelling);

/// `found` must not be the first element of its array, which `scan` sees to.
[[noreturn]] void refuse_token(const Token& found, std::string_view expected);

/// `what` is "variable" or "procedure".
[[noreturn]] void refuse_undeclared(ir::Position position, std::string_view what, std::string_view name);

/// Whether `token` is the second half of `--`, which is no token because `a--1` is plain C*.
[[nodiscard]] bool ends_decrement(const Token& token);

}  // namespace brainscan::frontends::cstar

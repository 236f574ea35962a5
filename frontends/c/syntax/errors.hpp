#pragma once

#include <string>
#include <string_view>

#include "frontends/c/syntax/token.hpp"
#include "frontends/front_end.hpp"

// The wording of errors. Whoever knows C is told which of its constructs is lacking, not just that a token is wrong.
namespace brainscan::frontends::c {

/// An error after which no further ones are looked for, such as a limit that was passed.
class FatalError : public SourceError {
 public:
  using SourceError::SourceError;
};

inline constexpr std::string_view one_byte_in_a_character =
    "a character literal holds exactly one byte between its quotes";

/// In quotes, and shortened if it is very long.
[[nodiscard]] std::string in_quotes(std::string_view text);

// In these, `construct` is a singular noun phrase.
/// It is C, but not C*.
[[noreturn]] void refuse_construct(ir::Position position, std::string_view construct);
/// It is C that the front end does not read.
[[noreturn]] void refuse_unsupported(ir::Position position, std::string_view construct);
/// The same, where a compiler would turn it into instructions that the RISC-V front end reads.
[[noreturn]] void refuse_unless_compiled(ir::Position position, std::string_view construct);

/// Throws if the word or symbol is one of C that C* lacks.
void refuse_if_foreign(ir::Position position, std::string_view spelling);

/// `found` must have neighbours in its array.
[[noreturn]] void refuse_token(const Token& found, std::string_view expected, Language language);

/// `what` is "variable" or "procedure".
[[noreturn]] void refuse_undeclared(ir::Position position, std::string_view what, std::string_view name,
                                    Language language);

/// Whether `token` is the second half of `--`, which is no token of C*.
[[nodiscard]] bool ends_decrement(const Token& token);

}  // namespace brainscan::frontends::c

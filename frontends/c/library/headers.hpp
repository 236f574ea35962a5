#pragma once

#include <optional>
#include <span>

#include "frontends/c/syntax/token.hpp"

// The standard headers. They hold only macros and types, since the library's procedures are known without them. Each
// line stands alone, so that those which a program does not mention can be left out.
namespace brainscan::frontends::c {

[[nodiscard]] std::optional<std::string_view> standard_header(std::string_view name);
[[nodiscard]] std::string_view predefined_macros();

/// The macro or type that a line of a header defines, or nothing.
[[nodiscard]] std::string_view name_defined_by(std::span<const Token> line);

/// For a system header that is not among them.
[[noreturn]] void refuse_header(ir::Position position, std::string_view name);

}  // namespace brainscan::frontends::c

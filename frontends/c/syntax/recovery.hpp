#pragma once

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {

struct Builder;

enum class Skip : std::uint8_t {
  item,       ///< A statement, a member or a declaration.
  condition,  ///< What stands in parentheses. A constant takes its place.
};

/// Gives the token at which to go on after an error in what starts at `first`.
[[nodiscard]] const Token* recover(Builder& builder, Skip what, const Token* first);

}  // namespace brainscan::frontends::c

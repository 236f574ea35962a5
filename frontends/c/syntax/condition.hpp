#pragma once

#include "frontends/c/syntax/token.hpp"

namespace brainscan::frontends::c {

/// The truth of an `#if` whose macros are expanded. Throws a SourceError without a position.
[[nodiscard]] bool holds(std::vector<Token> condition);

}  // namespace brainscan::frontends::c

#pragma once

#include "frontends/c/syntax/tokens.hpp"

namespace brainscan::frontends::c {

struct Builder;

/// Reads one file. Errors go to the builder's context, and reading goes on after the statement or declaration.
void parse(const Tokens& tokens, Builder& builder);

}  // namespace brainscan::frontends::c

#pragma once

#include "frontends/c/typing/context.hpp"

// `printf`, `scanf` and their relatives. A format is taken apart here, into calls of the parts in library/stdio.c.
namespace brainscan::frontends::c {

struct Builder;

[[nodiscard]] bool is_formatted(std::string_view name);

/// The arguments are values.
[[nodiscard]] Operand formatted_call(Builder& builder, std::string_view name, const Operands& arguments,
                                     ir::Position position);

}  // namespace brainscan::frontends::c

#pragma once

#include "frontends/c/typing/context.hpp"

// What a name means in a call: a procedure of the user's, an intrinsic, or a procedure of C's library.
namespace brainscan::frontends::c {

struct Builder;

/// The arguments are as they stand, which may be places.
[[nodiscard]] Operand make_call(Builder& builder, const Token& name, Operands arguments);

/// The name under which a procedure is declared.
[[nodiscard]] std::string_view procedure_name(std::string_view written, Dialect dialect);

/// Whether the built-in meaning wins over a program's own definition.
[[nodiscard]] bool is_definition_ignored(std::string_view name, Dialect dialect);

/// The result of a system call of selfie, which warns of any other declaration of it. Null for other names.
[[nodiscard]] const Type* result_to_expect(Context& context, std::string_view name);

void check_argument_count(std::string_view name, std::size_t parameters, bool is_variadic, std::size_t arguments,
                          ir::Position position);

}  // namespace brainscan::frontends::c

#pragma once

#include "frontends/riscu/assembly/pass.hpp"

namespace brainscan::frontends::riscu {

using Operands = std::span<const Operand>;

/// A directive that puts something into the program, or says where the rest goes.
struct Directive {
  static constexpr std::size_t any_number = ~std::size_t{0};

  Token name;
  void (*assemble)(Pass&, Operands) = nullptr;
  std::size_t least_operands = 1, most_operands = any_number;
};

/// Those for numbers, strings, empty space and alignment.
[[nodiscard]] std::span<const Directive> data_directives();
/// Those that choose a section.
[[nodiscard]] std::span<const Directive> section_directives();

/// For the present statement, whose `name` starts with a full stop and is in lower case.
void assemble_directive(Pass& pass, Token name, Operand rest);

/// An operand that must be a size. 0 if it is none.
[[nodiscard]] ir::Word size_of(Pass& pass, Operand operand);
/// Pads with zeros. `unit` may be any number.
void align(Pass& pass, ir::Word unit);

}  // namespace brainscan::frontends::riscu

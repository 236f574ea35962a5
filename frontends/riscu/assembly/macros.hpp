#pragma once

#include <map>

#include "frontends/riscu/assembly/pass.hpp"

// Macros as text: what a use of one stands for.
namespace brainscan::frontends::riscu {

struct Macro {
  struct Parameter {
    std::string name;
    std::string default_value;
    bool is_required = false;
    bool takes_the_rest = false;
  };

  /// RARS's end in `.end_macro`, write a parameter as `%name`, and have labels of their own. The GNU assembler's end in
  /// `.endm`, and write it as `\name`.
  bool is_of_rars = false;
  Token name;
  std::vector<Parameter> parameters;
  std::span<const Statement> body;
};

/// `parameters` is what follows the macro's name in its definition.
[[nodiscard]] Macro define_macro(const Pass& pass, Operand parameters, std::span<const Statement> body,
                                 bool is_of_rars);

/// Splits what follows a macro's name, as that kind of macro does.
[[nodiscard]] std::vector<Operand> arguments_in(Operand tokens, bool is_of_rars);

/// The body with the arguments in it. `count` is how many macros were used before.
[[nodiscard]] std::string expand(const Pass& pass, const Macro& macro, std::span<const Operand> arguments,
                                 std::size_t count);

/// The text of a body in which each `\name` of `values` is replaced, also within words and strings.
[[nodiscard]] std::string with_values(const Pass& pass, std::span<const Statement> body,
                                      const std::map<std::string_view, std::string>& values);

/// An argument of the GNU assembler, which drops the quotes around one, and the blanks beside operators.
[[nodiscard]] std::string value_of_argument(Operand argument);

/// The text of `tokens`, in which each name that `replacements` has is replaced. A name may start with `%`.
[[nodiscard]] std::string with_names_replaced(const Pass& pass, Operand tokens,
                                              const std::map<std::string, std::string, std::less<>>& replacements);

}  // namespace brainscan::frontends::riscu

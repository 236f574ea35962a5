#pragma once

#include <span>
#include <string_view>

#include "ir/terms.hpp"

namespace brainscan::frontends::btor2 {

/// A word that can follow a line's number.
struct Keyword {
  enum class Kind : std::uint8_t {
    // Operators on bit-vectors of one sort. These have a `meaning`.
    unary,
    reduction,
    binary,
    predicate,
    connective,  ///< On truth values only.
    equality,    ///< Also on arrays.
    // Other terms.
    zero,
    one,
    ones,
    binary_constant,
    decimal_constant,
    hex_constant,
    zero_extension,
    sign_extension,
    slice,
    concat,
    ite,
    read,
    write,
    input,
    state,
    // Lines that are no terms.
    sort,
    init,
    next,
    bad,
    constraint,
    output,
    liveness,
  };

  std::string_view name;
  Kind kind;
  /// In the IR's operators. One with a single operand ignores `b`.
  ir::Term (*meaning)(ir::Terms& terms, ir::Term a, ir::Term b) = nullptr;
};

[[nodiscard]] std::span<const Keyword> keywords();

}  // namespace brainscan::frontends::btor2

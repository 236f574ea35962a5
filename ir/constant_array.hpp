#pragma once

#include <map>

#include "ir/terms.hpp"

namespace brainscan::ir {

/// An array whose contents are known. All its terms are constants.
struct ConstantArray {
  Term background;                ///< The element at each index that is not listed.
  std::map<Term, Term> elements;  ///< By index.
};

/// The contents of an array that consists of writes of constants to a `fill` with a constant.
[[nodiscard]] inline std::optional<ConstantArray> constant_array(const Terms& terms, Term array) {
  ConstantArray contents;
  for (; terms[array].op == Op::write; array = terms[array].args[0]) {
    const auto [below, index, element] = terms[array].args;
    if (!terms.is_constant(index) || !terms.is_constant(element)) return std::nullopt;
    contents.elements.try_emplace(index, element);
  }
  if (terms[array].op != Op::fill || !terms.is_constant(terms[array].args[0])) return std::nullopt;
  contents.background = terms[array].args[0];
  return contents;
}

}  // namespace brainscan::ir

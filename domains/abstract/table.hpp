#pragma once

#include "domains/abstract/valuation.hpp"

namespace brainscan::domains {

/// A term's value for each word of the one leaf that it depends on.
struct Table {
  ir::Term leaf;
  std::vector<ir::Word> arguments;
  std::vector<ir::Word> results;
};

/// Gives nothing unless exactly one leaf of `term` is open, it has no more words than a byte, and the term is not huge.
/// Words that break a fact about a part of the term are left out.
[[nodiscard]] std::optional<Table> tabulate(Valuation& valuation, ir::Term term);

}  // namespace brainscan::domains

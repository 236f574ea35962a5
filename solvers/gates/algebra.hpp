#pragma once

#include <optional>
#include <vector>

#include "ir/terms.hpp"

namespace brainscan::solvers {

/// A factor that counts where some truth values all hold.
struct Summand {
  std::vector<ir::Term> conditions;
  ir::Word factor = 0;
};

/// The difference of two words as a sum of a few constants under conditions, if multiplying out cancels all else.
///
/// Clause learning needs exponential time for laws that algebra gets for free, such as (a + b)(a - b) = a * a - b * b,
/// or that a sum of counters moves with its parts. The latest term is multiplied out first, so that parts cancel as
/// early as they can (the backward rewriting of Ciesielski and others, 2015). It gives up after a fixed amount of work.
[[nodiscard]] std::optional<std::vector<Summand>> cancelled_difference(const ir::Terms& terms, ir::Term a, ir::Term b);

}  // namespace brainscan::solvers

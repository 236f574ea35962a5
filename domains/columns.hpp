#pragma once

#include <span>

#include "ir/op.hpp"

namespace brainscan::domains {

template <ir::Op Operator, std::size_t Rows>
void apply_to_columns(ir::Operation operation, std::span<ir::Word, Rows> results, const ir::Word* __restrict a,
                      const ir::Word* __restrict b, const ir::Word* __restrict c) {
  operation.op = Operator;
  for (std::size_t row = 0; row < results.size(); ++row) results[row] = ir::apply(operation, a[row], b[row], c[row]);
}

/// Evaluates an operation for each row of a table: `results[i]` from `a[i]`, `b[i]` and `c[i]`. The results must not
/// overlap an operand. The loop is compiled once for each operator, and vectorises if `Rows` is fixed.
template <std::size_t Rows>
void apply_to_columns(const ir::Operation& operation, std::span<ir::Word, Rows> results, const ir::Word* a,
                      const ir::Word* b, const ir::Word* c) {
  ir::with_fixed_op(operation.op, [&](auto op) { apply_to_columns<op()>(operation, results, a, b, c); });
}

}  // namespace brainscan::domains

#include "domains/abstract/equalities.hpp"

#include "domains/abstract/limits.hpp"

namespace brainscan::domains {
namespace {

using ir::Word;

/// The entry of `row` in the column where `basis` has its first.
Word at_pivot(const Equalities::Row& basis, const Equalities::Row& row) {
  if (!basis.first.parts().empty()) return row.first.coefficient(basis.first.parts().rbegin()->first);
  if (!basis.second.parts().empty()) return row.second.coefficient(basis.second.parts().rbegin()->first);
  return row.second.constant();
}

/// Divides as integers do, or gives 0.
Word small_quotient(Word dividend, Word divisor, ir::Width width) {
  if (ir::apply(ir::Op::srem, dividend, divisor, width) != 0) return 0;
  const std::int64_t quotient = ir::as_signed(ir::apply(ir::Op::sdiv, dividend, divisor, width), width);
  return -Limits::greatest_factor <= quotient && quotient <= Limits::greatest_factor ? static_cast<Word>(quotient) : 0;
}

}  // namespace

Equalities::Row Equalities::reduce(const ir::Linear& first, const ir::Linear& second) const {
  Row row{first, second, ir::Linear(first.width())};
  // In each state, the slot is its part there plus `joined`. No row has a constant in its first part.
  row.joined.add(first.constant());
  row.second.add(-first.constant());
  row.first.add(-first.constant());
  for (const Row& basis : rows_) {
    if (basis.first.width() != first.width()) continue;
    const Word factor = small_quotient(at_pivot(basis, row), at_pivot(basis, basis), first.width());
    if (factor == 0) continue;
    row.first.add(basis.first, -factor);
    row.second.add(basis.second, -factor);
    row.joined.add(basis.joined, factor);
  }
  return row;
}

void Equalities::add(Row row, ir::Term joined) {
  if (rows_.size() == Limits::most_equality_rows) return;
  // A row that is kept says what its two parts amount to in the join.
  ir::Linear rest(row.first.width());
  rest.add(joined, 1);
  rest.add(row.joined, ~Word{0});
  row.joined = std::move(rest);
  rows_.push_back(std::move(row));
}

}  // namespace brainscan::domains

#include "domains/intervals/table.hpp"

#include <algorithm>

#include "ir/walk.hpp"

namespace brainscan::domains {
namespace {

using ir::Term;
using ir::Word;

constexpr Word most_rows = 256;
constexpr std::size_t most_columns = 4096;

void fill_column(ir::Operation operation, const std::array<const Word*, 3>& operands, std::span<Word> column) {
  ir::with_fixed_op(operation.op, [&](auto op) {
    const ir::Operation fixed{op, operation.width, operation.operand_width, operation.low_bit};
    for (std::size_t row = 0; row < column.size(); ++row) {
      column[row] = ir::apply(fixed, operands[0][row], operands[1][row], operands[2][row]);
    }
  });
}

}  // namespace

std::optional<Table> tabulate(Valuation& valuation, Term term) {
  const std::vector<Term> open = valuation.open_leaves(term, 2);
  if (open.size() != 1 || valuation.set_of(open.front()).size() > most_rows) return std::nullopt;
  const std::vector<Word> arguments = valuation.set_of(open.front()).words();
  const std::size_t rows = arguments.size();
  const ir::Terms& terms = valuation.arena().terms;
  const std::vector<Term> parts = ir::cone(terms, {&term, 1});
  valuation.arena().work += parts.size();
  if (parts.size() > most_columns) return std::nullopt;

  tsl::robin_map<Term, std::size_t> starts;
  std::vector<Word> cells;
  std::vector<bool> is_excluded(rows);
  const auto add_column = [&](Term part) {
    const ir::Node& node = terms[part];
    starts[part] = cells.size();
    cells.resize(cells.size() + rows);
    const std::span column = std::span(cells).last(rows);
    if (part == open.front()) {
      std::ranges::copy(arguments, column.begin());
    } else if (node.operands().empty()) {
      std::ranges::fill(column, valuation.set_of(part).least());
    } else {
      const auto operand = [&](std::size_t i) { return cells.data() + starts[node.args[node.args[i] ? i : 0]]; };
      fill_column(terms.operation(part), {operand(0), operand(1), operand(2)}, column);
      const auto fact = valuation.facts().find(part);
      for (std::size_t row = 0; fact != valuation.facts().end() && row < rows; ++row) {
        if (!fact->second->contains(column[row])) is_excluded[row] = true;
      }
    }
  };
  cells.reserve(parts.size() * rows);
  std::ranges::for_each(parts, add_column);
  valuation.arena().work += cells.size() / 48 + rows / 8;

  Table table{.leaf = open.front()};
  const Word* results = cells.data() + starts[term];
  for (std::size_t row = 0; row < rows; ++row) {
    if (is_excluded[row]) continue;
    table.arguments.push_back(arguments[row]);
    table.results.push_back(results[row]);
  }
  return table;
}

}  // namespace brainscan::domains

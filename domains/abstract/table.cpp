#include "domains/abstract/table.hpp"

#include <algorithm>

#include "domains/columns.hpp"
#include "ir/walk.hpp"

namespace brainscan::domains {

using ir::Term;
using ir::Word;

std::optional<Table> tabulate(Valuation& valuation, Term term) {
  const std::vector<Term> open = valuation.open_leaves(term, 2);
  if (open.size() != 1 || valuation.set_of(open.front()).size() > Limits::most_table_rows) return std::nullopt;
  const std::vector<Word> arguments = valuation.set_of(open.front()).words();
  const std::size_t rows = arguments.size();
  const ir::Terms& terms = valuation.arena().terms;
  const std::vector<Term> parts = ir::cone(terms, {&term, 1});
  valuation.arena().work += parts.size();
  if (parts.size() > Limits::most_table_columns) return std::nullopt;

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
      apply_to_columns(terms.operation(part), column, operand(0), operand(1), operand(2));
      const auto fact = valuation.facts().find(part);
      for (std::size_t row = 0; fact != valuation.facts().end() && row < rows; ++row) {
        if (!fact->second.contains(column[row])) is_excluded[row] = true;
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

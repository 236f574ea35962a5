#include "checkers/engines/symbolic/tables.hpp"

#include "domains/columns.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {

using ir::Op;
using ir::Term;
using ir::Word;

namespace {

constexpr Term several{~std::uint32_t{0}};
constexpr ir::Width atom_width = 8;
constexpr std::size_t most_tables = 40'000;

}  // namespace

Term Tables::atom_of(Term term) {
  while (atoms_.size() <= term.id) atoms_.push_back(derive_atom(Term{static_cast<std::uint32_t>(atoms_.size())}));
  const Term atom = atoms_[term.id];
  return atom && atom != several && tabulate(term) ? atom : Term{};
}

bool Tables::is_atom(Term term) const {
  const ir::Node& node = terms_[term];
  if (node.sort.is_array() || node.sort.width > atom_width) return false;
  const auto is_leaf = [&](Term candidate) {
    return terms_[candidate].op == Op::variable && leaves_.contains(candidate);
  };
  return is_leaf(term) || (node.op == Op::read && is_leaf(node.args[0]) && terms_.is_constant(node.args[1]));
}

Term Tables::derive_atom(Term term) {
  const ir::Node node = terms_[term];
  if (!node.sort.is_word()) return several;
  if (node.op == Op::constant) return {};
  Term atom;
  if (is_atom(term)) {
    atom = node.op == Op::variable && leaves_[term].kind == Leaves::Kind::delivered ? leaves_.byte(leaves_[term].place)
                                                                                    : term;
  } else {
    for (const Term operand : node.operands()) {
      const Term own = atoms_[operand.id];
      if (own) atom = !atom || atom == own ? own : several;
    }
  }
  return atom ? atom : several;
}

bool Tables::tabulate(Term root) {
  if (table_of_.size() <= root.id) table_of_.resize(terms_.size());
  const auto is_done = [&](Term term) {
    return tables_.size() == most_tables || table_of_[term.id] != nullptr || !terms_.sort(term).is_word() ||
           terms_.is_constant(term);
  };
  ir::walk(terms_, root, is_done, [&](Term term) { fill_table(term); });
  return table_of_[root.id] != nullptr;
}

void Tables::fill_table(Term term) {
  Table& table = tables_.emplace_back();
  table_of_[term.id] = &table;
  const ir::Node& node = terms_[term];
  if (is_atom(term)) {
    const bool is_delivered = atoms_[term.id] != term;
    for (Word lane = 0; lane < ended_lane; ++lane)
      table[lane] = is_delivered ? 1 : lane & ir::all_ones(node.sort.width);
    return;
  }
  std::array<Table, 3> constants;
  std::array<const Word*, 3> operands{};
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const Term operand = node.args[index] ? node.args[index] : node.args[0];
    if (terms_.is_constant(operand)) constants[index].fill(terms_[operand].value);
    operands[index] = terms_.is_constant(operand) ? constants[index].data() : table_of_[operand.id]->data();
  }
  domains::apply_to_columns(terms_.operation(term), std::span(table), operands[0], operands[1], operands[2]);
}

Tables::Lanes Tables::lanes_where(Term condition) {
  const Table& table = *table_of_[condition.id];
  Lanes lanes{table[ended_lane]};
  for (std::size_t first = ended_lane; first > 0;) {
    first -= ir::word_width;
    Word bits = 0;
    for (std::size_t lane = 0; lane < ir::word_width; ++lane) bits |= table[first + lane] << lane;
    lanes = lanes << ir::word_width | Lanes{bits};
  }
  return lanes;
}

Word Tables::least(Term term, const Lanes& lanes) {
  const Table& table = *table_of_[term.id];
  Word least = ~Word{0};
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) least = lanes[lane] ? std::min(least, table[lane]) : least;
  return least;
}

void Tables::choose(Model& model, Term atom, const Lanes& lanes) {
  Word lane = 0;
  while (lane < ended_lane && !lanes[lane]) ++lane;
  const ir::Node node = terms_[atom];
  const Term value = terms_.constant(lane, node.sort.width);
  if (node.op == Op::read) return model.give_element(node.args[0], node.args[1], value);
  model.give(atom, value);
  // Where the end cannot be noticed, its lane equals lane 0 and is never the lowest.
  if (lane == ended_lane) model.give(leaves_.delivered(leaves_[atom].place), ir::Terms::no);
}

}  // namespace brainscan::checkers

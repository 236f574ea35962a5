#include "ir/explainer.hpp"

#include "ir/walk.hpp"

namespace brainscan::ir {
namespace {

using Values = tsl::robin_map<Term, Word>;

Word element_of(const Snapshot& state, const Terms& terms, const Values& values, Term array, Word index) {
  while (true) {
    const Node& node = terms[array];
    if (node.op == Op::variable) return state.element(static_cast<VariableId>(node.value), index);
    if (node.op == Op::fill) return values.at(node.args[0]);
    if (node.op == Op::write && values.at(node.args[1]) == index) return values.at(node.args[2]);
    array = node.op == Op::write ? node.args[0] : node.args[values.at(node.args[0]) != 0 ? 1 : 2];
  }
}

}  // namespace

Word Snapshot::value(const Terms& terms, Term term) const {
  Values values{{Term{}, 0}};
  for (const Term part : cone(terms, {&term, 1})) {
    const Node& node = terms[part];
    if (node.sort.is_array()) continue;
    Word result = node.value;
    if (node.op == Op::variable) {
      result = word(static_cast<VariableId>(node.value));
    } else if (node.op == Op::read) {
      result = element_of(*this, terms, values, node.args[0], values.at(node.args[1]));
    } else if (node.op != Op::constant) {
      result = apply(terms.operation(part), values.at(node.args[0]), values.at(node.args[1]), values.at(node.args[2]));
    }
    values[part] = result;
  }
  return values.at(term);
}

std::string typed_text(Notation notation, Word word, Width width) {
  if (notation != Notation::signed_number && notation != Notation::character) return {};
  constexpr std::string_view escaped{"\0\t\n\r'\\", 6};
  if (notation == Notation::character) {
    const auto character = static_cast<char>(word);
    if (const std::size_t found = escaped.find(character); found != std::string_view::npos)
      return {'\'', '\\', "0tnr'\\"[found], '\''};
    if (word >= ' ' && word <= '~') return {'\'', character, '\''};
  }
  return std::to_string(as_signed(word, width));
}

std::string typed_text(const System& system, VariableId variable, const Snapshot& state) {
  const Variable& declared = system.variables[variable];
  if (declared.notation == Notation::unsigned_number) return {};
  if (declared.notation != Notation::address)
    return typed_text(declared.notation, state.word(variable), declared.sort.width);
  return system.origin && system.origin->explainer ? system.origin->explainer->address(system, variable, state) : "";
}

}  // namespace brainscan::ir

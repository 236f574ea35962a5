#include "checkers/engines/termination/state_names.hpp"

#include <sstream>

#include "ir/linear.hpp"

namespace brainscan::checkers {
namespace {

constexpr unsigned deepest_name = 4;

std::string_view symbol_of(ir::Op op) {
  switch (op) {
    case ir::Op::mul: return " * ";
    case ir::Op::udiv:
    case ir::Op::sdiv: return " / ";
    case ir::Op::urem:
    case ir::Op::srem: return " % ";
    case ir::Op::bit_and: return " & ";
    case ir::Op::bit_or: return " | ";
    case ir::Op::bit_xor: return " ^ ";
    case ir::Op::shl: return " << ";
    case ir::Op::lshr:
    case ir::Op::ashr: return " >> ";
    default: return "";
  }
}

}  // namespace

std::string sum_text(std::vector<std::pair<std::string, std::int64_t>> parts) {
  std::erase_if(parts, [](const auto& part) { return part.second == 0; });
  std::stable_partition(parts.begin(), parts.end(), [](const auto& part) { return part.second > 0; });
  std::string text;
  for (const auto& [name, factor] : parts) {
    const auto size = factor < 0 ? -static_cast<ir::Word>(factor) : static_cast<ir::Word>(factor);
    text += text.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
    if (size != 1 || name.empty()) text += std::to_string(size) + (name.empty() ? "" : " * ");
    text += name;
  }
  return text.empty() ? "0" : text;
}

std::string StateNames::slot_name(const Rounds::State& state) const {
  const Slot& slot = state.slot;
  if (slot.variable >= system_->variables.size()) return "input.ended";
  const ir::Variable& variable = system_->variables[slot.variable];
  if (!slot.cell) {
    const auto is_namesake = [&](const Rounds::State& other) {
      const std::size_t id = other.slot.variable;
      return id != slot.variable && id < system_->variables.size() && system_->variables[id].name == variable.name;
    };
    const bool is_ambiguous =
        variable.procedure != ir::no_id && std::ranges::any_of(rounds_->states_at(state.cut_point), is_namesake);
    const std::string name =
        is_ambiguous ? system_->procedures[variable.procedure].name + "." + variable.name : variable.name;
    return slot.is_at_entry ? "old(" + name + ")" : name;
  }
  if (variable.cursor != ir::no_id) return variable.name + "[" + std::to_string(*slot.cell) + "]";
  // The address of a block is a number that the program never shows.
  if (variable.block_sizes != ir::no_id) return "memory[...]";
  std::ostringstream address;
  address << "memory[0x" << std::hex << *slot.cell * (variable.sort.width / 8) << "]";
  return address.str();
}

std::string StateNames::operand(ir::Term term, unsigned depth) const {
  const std::string whole = text(term, depth);
  const bool is_element =
      whole.ends_with(']') && whole.find('[') < whole.find(' ') && whole.find(']') + 1 == whole.size();
  return whole.find(' ') == std::string::npos || is_element ? whole : "(" + whole + ")";
}

std::string StateNames::lasting(ir::Term condition) const {
  const ir::Terms& terms = rounds_->relation.terms;
  const bool is_negated = terms[condition].op == ir::Op::bit_not;
  const ir::Node& bit = terms[is_negated ? terms[condition].args[0] : condition];
  if (bit.op != ir::Op::slice || bit.value != 0) return "`" + text(condition, 0) + "` stays true";
  // A state may count from an odd number.
  const Rounds::State* state = rounds_->state_of(bit.args[0]);
  const ir::Term word = state != nullptr ? state->meaning : bit.args[0];
  const bool is_shifted = state != nullptr && state->offset % 2 == 1;
  return "`" + text(word, 0) + (is_negated == is_shifted ? "` stays odd" : "` stays even");
}

std::string StateNames::sum(ir::Term term, unsigned depth) const {
  const ir::Terms& terms = rounds_->relation.terms;
  ir::Linear linear{terms, term};
  std::vector<std::pair<std::string, std::int64_t>> parts;
  for (const auto& [part, factor] : linear.parts()) {
    const Rounds::State* state = rounds_->state_of(part);
    if (state != nullptr) linear.add(-factor * state->offset);
    parts.emplace_back(state != nullptr ? slot_name(*state) : operand(part, depth + 1),
                       ir::as_signed(factor, linear.width()));
  }
  const bool is_small = parts.empty() && linear.width() <= 8;
  parts.emplace_back("", ir::as_signed(linear.constant(), is_small ? ir::word_width : linear.width()));
  return sum_text(std::move(parts));
}

std::string StateNames::comparison(const ir::Node& node, bool holds, unsigned depth) const {
  const auto [a, b, none] = node.args;
  if (node.op == ir::Op::eq) return text(a, depth) + (holds ? " == " : " != ") + text(b, depth);
  if (rounds_->relation.terms.is_constant(a)) return text(b, depth) + (holds ? " > " : " <= ") + text(a, depth);
  return text(a, depth) + (holds ? " < " : " >= ") + text(b, depth);
}

std::string StateNames::text(ir::Term term, unsigned depth) const {
  const ir::Terms& terms = rounds_->relation.terms;
  const ir::Node& node = terms[term];
  const auto [a, b, c] = node.args;
  if (depth > deepest_name || !node.sort.is_word()) return "...";
  if (ir::is_comparison(node.op)) return comparison(node, true, depth);
  if (node.op == ir::Op::bit_not && node.sort.width == 1)
    return ir::is_comparison(terms[a].op) ? comparison(terms[a], false, depth) : "!" + operand(a, depth + 1);
  switch (node.op) {
    case ir::Op::variable:
      if (rounds_->state_of(term) == nullptr) return "...";
      return node.sort.width == 1 ? slot_name(*rounds_->state_of(term)) : sum(term, depth);
    case ir::Op::constant:
    case ir::Op::add:
    case ir::Op::sub:
    case ir::Op::bit_not: return sum(term, depth);
    case ir::Op::zext:
    case ir::Op::sext: return text(a, depth);
    case ir::Op::slice:
      if (node.value > 0) return operand(a, depth + 1) + " >> " + std::to_string(node.value);
      if (node.sort.width >= 8) return text(a, depth);
      return operand(a, depth + 1) + " % " + std::to_string(1U << node.sort.width);
    case ir::Op::read: {
      const Rounds::State* array = rounds_->state_of(a);
      if (array == nullptr || system_->variables[array->slot.variable].cursor == ir::no_id) return "memory[...]";
      return slot_name(*array) + "[" + text(b, depth + 1) + "]";
    }
    default:
      if (symbol_of(node.op).empty()) return "...";
      return operand(a, depth + 1).append(symbol_of(node.op)).append(operand(b, depth + 1));
  }
}

}  // namespace brainscan::checkers

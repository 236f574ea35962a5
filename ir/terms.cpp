#include "ir/terms.hpp"

#include <algorithm>

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {
namespace {

constexpr std::size_t first_table_size = 512;

/// Rules build their results through the constructors, and some follow a chain of terms downwards. Past this depth a
/// term is taken as it is, which keeps the machine stack small.
constexpr unsigned deepest_rewrite = 32;

std::size_t hash(const Node& node) {
  constexpr Word mixer = 0x9E3779B97F4A7C15U;
  Word state = (Word{node.args[0].id} << 32U | node.args[1].id) * mixer;
  state = (state ^ (state >> 29U) ^ node.value) * mixer;
  state ^= Word{node.args[2].id} << 24U ^ Word { node.sort.width } << 8U ^ static_cast<Word>(node.op);
  return ((state ^ (state >> 32U)) * mixer) >> 32U;
}

}  // namespace

Terms::Terms() : nodes_{Node{.op = Op::variable}}, bounds_(1), followers_(1), table_(first_table_size) {
  constant(0, 1);
  constant(1, 1);
}

Operation Terms::operation(Term term) const { return operation(nodes_[term.id]); }

Operation Terms::operation(const Node& node) const {
  return {node.op, node.sort.width, width(node.args[0]), node.op == Op::slice ? static_cast<Width>(node.value) : 0};
}

Bits Terms::bits(Term constant) const {
  const Node& node = nodes_[constant.id];
  return node.sort.is_word() ? to_bits(node.value, node.sort.width) : wide_constants_[node.value];
}

Displaced Terms::displaced(Term term) const {
  if (const auto value = word(term)) return {{}, *value};
  const Node& node = nodes_[term.id];
  if (node.op == Op::add) {
    if (const auto offset = word(node.args[1])) return {node.args[0], *offset};
  }
  return {term, 0};
}

Term Terms::constant(Word word, Width width) {
  if (width > word_width) return constant(to_bits(word, width));
  return intern({.op = Op::constant, .sort = {width}, .value = word & all_ones(width)});
}

Term Terms::constant(const Bits& bits) {
  const auto width = static_cast<Width>(bits.size());
  if (width <= word_width) return constant(to_word(bits), width);
  const auto [entry, is_new] = wide_numbers_.try_emplace(bits, wide_constants_.size());
  if (is_new) wide_constants_.push_back(bits);
  return intern({.op = Op::constant, .sort = {width}, .value = entry->second});
}

Term Terms::ones(Width width) { return width > word_width ? constant(Bits(width, '1')) : constant(~Word{0}, width); }

Term Terms::variable(Word number, Sort sort, Word greatest) {
  const Node node{.op = Op::variable, .sort = sort, .value = number};
  if (!sort.is_word()) return intern(node);
  // Bounds of one word would pass for those of a constant.
  return intern(node, Bounds::between(0, std::clamp<Word>(greatest, 1, all_ones(sort.width)), sort.width));
}

Term Terms::binary(Op op, Term a, Term b) {
  if (is_commutative(op) && (is_constant(a) == is_constant(b) ? b < a : is_constant(a))) std::swap(a, b);
  return make({op, {is_comparison(op) ? 1 : width(a)}, {a, b}});
}

Term Terms::bit_not(Term a) { return make({Op::bit_not, sort(a), {a}}); }
Term Terms::concat(Term high, Term low) { return make({Op::concat, {width(high) + width(low)}, {high, low}}); }

Term Terms::slice(Term a, Width high_bit, Width low_bit) {
  const Width kept = high_bit - low_bit + 1;
  return kept == width(a) ? a : make({Op::slice, {kept}, {a}, low_bit});
}

Term Terms::zext(Term a, Width to) { return to == width(a) ? a : make({Op::zext, {to}, {a}}); }
Term Terms::sext(Term a, Width to) { return to == width(a) ? a : make({Op::sext, {to}, {a}}); }

Term Terms::ite(Term condition, Term then, Term otherwise) {
  if (condition == yes || then == otherwise) return then;
  if (condition == no) return otherwise;
  return make({Op::ite, sort(then), {condition, then, otherwise}});
}

Term Terms::read(Term array, Term index) { return make({Op::read, {width(array)}, {array, index}}); }
Term Terms::write(Term array, Term index, Term element) {
  return make({Op::write, sort(array), {array, index, element}});
}
Term Terms::fill(Term element, Width index_width) {
  return intern({Op::fill, {width(element), index_width}, {element}});
}

Term Terms::apply(const Operation& operation, Term a, Term b, Term c) {
  switch (operation.op) {
    case Op::concat: return concat(a, b);
    case Op::bit_not: return bit_not(a);
    case Op::slice: return slice(a, operation.low_bit + operation.width - 1, operation.low_bit);
    case Op::zext: return zext(a, operation.width);
    case Op::sext: return sext(a, operation.width);
    case Op::ite: return ite(a, b, c);
    case Op::read: return read(a, b);
    case Op::write: return write(a, b, c);
    default: return binary(operation.op, a, b);
  }
}

Term Terms::add_steps(Term a, Term b) {
  if (!a || !b) return a ? a : b;
  const Term sum = add(a, b);
  return ite(ult(sum, most_steps + 1), sum, constant(most_steps, word_width));
}

Term Terms::make(const Node& node) {
  const auto [a, b, c] = node.args;
  if (is_constant(a) && (!b || is_constant(b))) {
    if (!node.sort.is_word() || !sort(a).is_word())
      return constant(ir::apply(operation(node), bits(a), b ? bits(b) : Bits{}));
    return constant(ir::apply(operation(node), nodes_[a.id].value, nodes_[b.id].value, 0), node.sort.width);
  }
  if (rewrite_depth_ < deepest_rewrite) {
    ++rewrite_depth_;
    const Term simpler = Simplifier{*this}.rewrite(node);
    --rewrite_depth_;
    if (simpler) return simpler;
  }
  return intern(node);
}

Term Terms::intern(const Node& node) { return intern(node, std::nullopt); }

Term Terms::intern(const Node& node, const std::optional<Bounds>& known) {
  std::uint32_t* const follower = place_among_followers(node);
  std::uint32_t& place = follower != nullptr ? *follower : place_in_table(node);
  if (place != 0) return {place};
  const Bounds bounds = known ? *known : derive_bounds(node);
  if (node.op != Op::constant && node.sort.is_word() && bounds.span == 0)
    return constant(bounds.start, node.sort.width);
  const Term term{static_cast<std::uint32_t>(nodes_.size())};
  place = term.id;
  nodes_.push_back(node);
  bounds_.push_back(bounds);
  followers_.emplace_back();
  if (follower == nullptr && ++terms_in_table_ * 2 > table_.size()) grow_table();
  return term;
}

std::uint32_t* Terms::place_among_followers(const Node& node) {
  if (!node.args[0]) return nullptr;
  for (std::uint32_t& id : followers_[std::ranges::max(node.args).id]) {
    if (id == 0 || nodes_[id] == node) return &id;
  }
  return nullptr;
}

std::uint32_t& Terms::place_in_table(const Node& node) {
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = hash(node) & mask;
  while (table_[slot] != 0 && nodes_[table_[slot]] != node) slot = (slot + 1) & mask;
  return table_[slot];
}

Bounds Terms::derive_bounds(const Node& node) const {
  const auto [a, b, c] = node.args;
  if (node.sort.width > word_width) return {};
  switch (node.op) {
    case Op::constant: return Bounds::exactly(node.value, node.sort.width);
    case Op::variable: return Bounds::any(node.sort.width);
    case Op::fill:
    case Op::read: return bounds(a);
    case Op::write: return join(bounds(a), bounds(c));
    default:
      if (!sort(a).is_word()) return Bounds::any(node.sort.width);
      return ir::apply(operation(node), bounds(a), bounds(b), bounds(c));
  }
}

void Terms::grow_table() {
  // The nodes are read in order, because the table's own order would miss the cache for each.
  std::vector<bool> is_in_table(nodes_.size());
  for (const std::uint32_t id : table_) is_in_table[id] = true;
  table_.assign(table_.size() * 4, 0);
  for (std::uint32_t id = 1; id < nodes_.size(); ++id) {
    if (is_in_table[id]) place_in_table(nodes_[id]) = id;
  }
}

}  // namespace brainscan::ir

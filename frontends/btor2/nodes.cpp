#include "frontends/btor2/nodes.hpp"

namespace brainscan::frontends::btor2 {
namespace {

using ir::Sort;
using ir::Term;
using ir::Width;
using Kind = Keyword::Kind;

constexpr Width widest = 1U << 16U;

std::string describe(Sort sort) {
  if (!sort.is_array()) return "bitvec " + std::to_string(sort.width);
  return "an array from bitvec " + std::to_string(sort.index_width) + " to bitvec " + std::to_string(sort.width);
}

}  // namespace

std::int64_t Nodes::new_number() {
  const std::int64_t number = reader_.integer("a line's number");
  if (number <= 0) reader_.refuse("a line's number must be positive");
  if (nodes_.contains(number)) reader_.refuse("the number " + std::to_string(number) + " is defined twice");
  return number;
}

const Nodes::Node& Nodes::find(std::int64_t number) const {
  const auto found = nodes_.find(number);
  if (found == nodes_.end()) reader_.refuse("no earlier line has the number " + std::to_string(number));
  return found->second;
}

void Nodes::require(Sort expected, Sort found) const {
  if (expected != found) reader_.refuse("expected " + describe(expected) + ", but this is " + describe(found));
}

Sort Nodes::sort() {
  const Node& node = find(reader_.integer("a sort"));
  if (node.term || node.sort.width == 0) reader_.refuse("expected a sort, but this line defines none");
  return node.sort;
}

Term Nodes::operand() {
  const std::int64_t number = reader_.integer("an operand");
  const Node& node = find(number < 0 ? -number : number);
  if (!node.term) reader_.refuse("expected an operand, but this line has no value");
  if (number > 0) return node.term;
  if (node.sort.is_array()) reader_.refuse("an array cannot be negated");
  return terms_.bit_not(node.term);
}

Term Nodes::operand(Sort expected) {
  const Term term = operand();
  require(expected, terms_.sort(term));
  return term;
}

Term Nodes::state(Sort expected) {
  const std::int64_t number = reader_.integer("a state");
  if (number < 0 || !find(number).is_state) reader_.refuse("expected a state");
  require(expected, find(number).sort);
  return find(number).term;
}

Term Nodes::bit_vector() {
  const Term term = operand();
  if (terms_.sort(term).is_array()) reader_.refuse("expected a bit-vector, but this is an array");
  return term;
}

Term Nodes::array() {
  const Term term = operand();
  if (!terms_.sort(term).is_array()) reader_.refuse("expected an array, but this is a bit-vector");
  return term;
}

Width Nodes::bit_vector_sort() {
  const Sort found = sort();
  if (found.is_array()) reader_.refuse("arrays of arrays, and arrays as indexes, are not supported");
  return found.width;
}

Sort Nodes::sort_definition() {
  const std::string_view kind = reader_.word("'bitvec' or 'array'");
  if (kind == "bitvec") return {reader_.number("a width", 1, widest)};
  if (kind != "array") reader_.refuse("expected 'bitvec' or 'array'");
  const Width index_width = bit_vector_sort();
  return {bit_vector_sort(), index_width};
}

Term Nodes::term_definition(const Keyword& keyword) {
  const Sort declared = sort();
  const ir::Position position = reader_.position();
  const bool is_constant = keyword.kind >= Kind::zero && keyword.kind <= Kind::hex_constant;
  const Term term = is_constant ? constant(keyword.kind, declared.width) : operation(keyword, declared);
  if (terms_.sort(term) != declared) {
    throw SourceError(position, "the sort is " + describe(declared) + ", but this '" + std::string(keyword.name) +
                                    "' gives " + describe(terms_.sort(term)));
  }
  return term;
}

Term Nodes::constant(Kind kind, Width width) {
  switch (kind) {
    case Kind::zero: return terms_.constant(0, width);
    case Kind::one: return terms_.constant(1, width);
    case Kind::ones: return terms_.ones(width);
    case Kind::binary_constant: return reader_.constant(terms_, width, 2);
    case Kind::decimal_constant: return reader_.constant(terms_, width, 10);
    default: return reader_.constant(terms_, width, 16);
  }
}

// Operands are read in statements of their own, because the order of a call's arguments is unspecified.
Term Nodes::operation(const Keyword& keyword, Sort sort) {
  const Kind kind = keyword.kind;
  const Term a = kind == Kind::ite || kind == Kind::connective ? operand({1})
                 : kind == Kind::read || kind == Kind::write   ? array()
                 : kind == Kind::equality                      ? operand()
                                                               : bit_vector();
  const Sort first = terms_.sort(a);
  switch (kind) {
    case Kind::unary:
    case Kind::reduction: return keyword.meaning(terms_, a, {});
    case Kind::zero_extension: return terms_.zext(a, first.width + reader_.number("a number of bits", 0, widest));
    case Kind::sign_extension: return terms_.sext(a, first.width + reader_.number("a number of bits", 0, widest));
    case Kind::slice: {
      const Width high = reader_.number("the upper bit", 0, first.width - 1);
      return terms_.slice(a, high, reader_.number("the lower bit", 0, high));
    }
    case Kind::concat: return terms_.concat(a, bit_vector());
    case Kind::ite: {
      const Term then = operand(sort);
      return terms_.ite(a, then, operand(sort));
    }
    case Kind::read: return terms_.read(a, operand({first.index_width}));
    case Kind::write: {
      const Term index = operand({first.index_width});
      return terms_.write(a, index, operand({first.width}));
    }
    default: return keyword.meaning(terms_, a, operand(first));
  }
}

}  // namespace brainscan::frontends::btor2

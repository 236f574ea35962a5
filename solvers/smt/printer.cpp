#include "solvers/smt/printer.hpp"

#include <fmt/format.h>

#include "ir/walk.hpp"
#include "solvers/backends.hpp"

namespace brainscan::solvers {
namespace {

using ir::Op;
using ir::Term;

/// In the order of `ir::Op`.
constexpr std::array vector_operators{"bvand",  "bvor",   "bvxor",  "bvadd",  "bvsub",  "bvmul",
                                      "bvudiv", "bvurem", "bvsdiv", "bvsrem", "bvshl",  "bvlshr",
                                      "bvashr", "=",      "bvult",  "bvslt",  "concat", "bvnot"};
constexpr std::array truth_operators{"and", "or", "xor"};

}  // namespace

std::string SmtPrinter::define(Term term, std::string& script) {
  if (is_defined_.size() <= term.id) is_defined_.resize(term.id + 1);
  const auto finish = [&](Term part) {
    define_node(part, script);
    is_defined_[part.id] = true;
    if ((*terms_)[part].op == Op::variable) variables_.push_back(part);
  };
  ir::walk(
      *terms_, term, [&](Term part) { return is_defined(part) || terms_->is_constant(part); }, finish);
  return reference(term);
}

std::string SmtPrinter::reference(Term term) const {
  if (term == ir::Terms::yes || term == ir::Terms::no) return term == ir::Terms::yes ? "true" : "false";
  if (const auto word = terms_->word(term)) return fmt::format("(_ bv{} {})", *word, terms_->width(term));
  if (terms_->is_constant(term)) return "#b" + terms_->bits(term);
  return fmt::format("{}{}", (*terms_)[term].op == Op::variable ? 'v' : 't', term.id);
}

std::string SmtPrinter::as_vector(Term term) const {
  return terms_->width(term) == 1 ? fmt::format("(ite {} #b1 #b0)", reference(term)) : reference(term);
}

void SmtPrinter::define_node(Term term, std::string& script) const {
  const ir::Node& node = (*terms_)[term];
  const std::string name = reference(term);
  const std::string sort = node.sort.width == 1 ? "Bool" : fmt::format("(_ BitVec {})", node.sort.width);
  script += fmt::format("(declare-fun {} () {})\n", name, sort);
  if (node.op != Op::variable) {
    // Not `define-fun`: Z3 4.8.12 takes minutes over a chain of some hundred of those.
    script += fmt::format("(assert (= {} {}))\n", name, expression(node));
  } else if (const auto greatest = promise_of(*terms_, term)) {
    script += fmt::format("(assert (bvule {} (_ bv{} {})))\n", as_vector(term), *greatest, node.sort.width);
  }
}

std::string SmtPrinter::expression(const ir::Node& node) const {
  const auto [a, b, c] = node.args;
  const ir::Width width = node.sort.width;
  const auto op = static_cast<std::size_t>(node.op);
  if (node.op == Op::ite) return fmt::format("(ite {} {} {})", reference(a), reference(b), reference(c));
  if (node.op == Op::eq) return fmt::format("(= {} {})", reference(a), reference(b));
  if (width == 1 && node.op == Op::bit_not) return fmt::format("(not {})", reference(a));
  if (width == 1 && op < truth_operators.size()) {
    return fmt::format("({} {} {})", truth_operators[op], reference(a), reference(b));
  }
  std::string head;
  switch (node.op) {
    case Op::slice: head = fmt::format("(_ extract {} {})", node.value + width - 1, node.value); break;
    case Op::zext: head = fmt::format("(_ zero_extend {})", width - terms_->width(a)); break;
    case Op::sext: head = fmt::format("(_ sign_extend {})", width - terms_->width(a)); break;
    default: head = vector_operators.at(op); break;
  }
  const std::string applied = fmt::format("({} {}{})", head, as_vector(a), b ? " " + as_vector(b) : "");
  return width == 1 && !ir::is_comparison(node.op) ? fmt::format("(= {} #b1)", applied) : applied;
}

}  // namespace brainscan::solvers

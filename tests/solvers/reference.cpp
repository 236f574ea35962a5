#include "tests/solvers/reference.hpp"

#include <z3++.h>

#include <map>

#include "ir/walk.hpp"

namespace brainscan::tests {
namespace {

using ir::Op;
using ir::Term;

class Translation {
 public:
  Translation(z3::solver& solver, const ir::Terms& terms) : solver_(solver), context_(solver.ctx()), terms_(terms) {}

  void require(const std::vector<Term>& conditions) {
    for (const Term term : ir::cone(terms_, conditions)) known_.emplace(term, translate(term));
    for (const Term condition : conditions) solver_.add(known_.at(condition) == 1);
  }

 private:
  z3::expr bit(const z3::expr& truth) { return z3::ite(truth, context_.bv_val(1, 1), context_.bv_val(0, 1)); }

  z3::expr free_value(Term term) {
    const ir::Sort sort = terms_.sort(term);
    const z3::sort element = context_.bv_sort(sort.width);
    return context_.constant(
        context_.int_symbol(static_cast<int>(term.id)),
        sort.is_array() ? context_.array_sort(context_.bv_sort(sort.index_width), element) : element);
  }

  z3::expr variable(Term term) {
    const ir::Sort sort = terms_.sort(term);
    z3::expr value = free_value(term);
    if (sort.is_word()) solver_.add(z3::ule(value, context_.bv_val(terms_.bounds(term).greatest(), sort.width)));
    return value;
  }

  z3::expr constant(Term term) {
    z3::expr_vector bits(context_);
    for (const char digit : terms_.bits(term)) bits.push_back(context_.bv_val(digit - '0', 1));
    return z3::concat(bits).simplify();
  }

  z3::expr translate(Term term) {
    const ir::Node& node = terms_[term];
    if (node.op == Op::variable) return variable(term);
    if (node.op == Op::constant) return constant(term);
    const z3::expr a = known_.at(node.args[0]);
    const z3::expr b = node.args[1] ? known_.at(node.args[1]) : a;
    const z3::expr c = node.args[2] ? known_.at(node.args[2]) : a;
    const auto low_bit = static_cast<unsigned>(node.value);
    switch (node.op) {
      case Op::bit_and: return a & b;
      case Op::bit_or: return a | b;
      case Op::bit_xor: return a ^ b;
      case Op::add: return a + b;
      case Op::sub: return a - b;
      case Op::mul: return a * b;
      case Op::udiv: return z3::udiv(a, b);
      case Op::urem: return z3::urem(a, b);
      case Op::sdiv: return a / b;
      case Op::srem: return z3::srem(a, b);
      case Op::shl: return z3::shl(a, b);
      case Op::lshr: return z3::lshr(a, b);
      case Op::ashr: return z3::ashr(a, b);
      case Op::eq: return bit(a == b);
      case Op::ult: return bit(z3::ult(a, b));
      case Op::slt: return bit(a < b);
      case Op::concat: return z3::concat(a, b);
      case Op::bit_not: return ~a;
      case Op::slice: return a.extract(low_bit + node.sort.width - 1, low_bit);
      case Op::zext: return z3::zext(a, node.sort.width - a.get_sort().bv_size());
      case Op::sext: return z3::sext(a, node.sort.width - a.get_sort().bv_size());
      case Op::ite: return z3::ite(a == 1, b, c);
      case Op::read: return z3::select(a, b);
      case Op::write: return z3::store(a, b, c);
      default: break;
    }
    z3::expr filled = free_value(term);
    for (int at = 0; at < 1 << node.sort.index_width; ++at) solver_.add(z3::select(filled, at) == a);
    return filled;
  }

  z3::solver& solver_;
  z3::context& context_;
  const ir::Terms& terms_;
  std::map<Term, z3::expr> known_;
};

}  // namespace

bool is_satisfiable_for_z3(const ir::Terms& terms, const std::vector<Term>& conditions) {
  static z3::context context;
  z3::solver solver(context, z3::solver::simple());
  Translation(solver, terms).require(conditions);
  return solver.check() == z3::sat;
}

}  // namespace brainscan::tests

#include "ir/simplify/simplifier.hpp"

namespace brainscan::ir {

Term Simplifier::rewrite(const Node& node) {
  const auto [a, b, c] = node.args;
  if (const Term result = into_constant_arms(node)) return result;
  switch (node.op) {
    case Op::bit_and:
    case Op::bit_or: return and_or(node.op, a, b);
    case Op::bit_xor: return exclusive_or(a, b);
    case Op::add:
    case Op::sub: return sum(node.op, a, b);
    case Op::mul: return product(a, b);
    case Op::udiv:
    case Op::urem: return quotient(node.op, a, b);
    case Op::shl:
    case Op::lshr:
    case Op::ashr: return shift(node.op, a, b);
    case Op::eq: return t_.sort(a).is_array() ? equal_arrays(a, b) : equal(a, b);
    case Op::ult: return less(a, b);
    case Op::slt: return a == b ? Terms::no : Term{};
    case Op::concat: return concat(a, b);
    case Op::bit_not: return is(a, Op::bit_not) ? arg(a, 0) : Term{};
    case Op::slice:
      return slice(a, static_cast<Width>(node.value) + node.sort.width - 1, static_cast<Width>(node.value));
    case Op::zext:
    case Op::sext: return extend(node.op, a, node.sort.width);
    case Op::ite: return choice(a, b, c);
    case Op::read: return read(a, b);
    case Op::write: return write(a, b, c);
    default: return {};
  }
}

/// `ite(c, 2, 5) + 1` is `ite(c, 3, 6)`.
Term Simplifier::into_constant_arms(const Node& node) {
  const auto [a, b, c] = node.args;
  if (node.op >= Op::ite) return {};
  const auto has_constant_arms = [&](Term term) {
    return is(term, Op::ite) && t_.is_constant(arg(term, 1)) && t_.is_constant(arg(term, 2));
  };
  const Operation operation{node.op, node.sort.width, t_.width(a), static_cast<Width>(node.value)};
  if (has_constant_arms(a) && (!b || t_.is_constant(b))) {
    const Term then = t_.apply(operation, arg(a, 1), b);
    const Term otherwise = t_.apply(operation, arg(a, 2), b);
    return t_.ite(arg(a, 0), then, otherwise);
  }
  if (t_.is_constant(a) && has_constant_arms(b)) {
    const Term then = t_.apply(operation, a, arg(b, 1));
    const Term otherwise = t_.apply(operation, a, arg(b, 2));
    return t_.ite(arg(b, 0), then, otherwise);
  }
  return {};
}

bool Simplifier::is_all(Term term, char digit) const {
  if (!t_.is_constant(term)) return false;
  if (const auto word = t_.word(term)) return *word == (digit == '0' ? 0 : all_ones(t_.width(term)));
  return t_.bits(term).find_first_not_of(digit) == Bits::npos;
}

bool are_distinct(const Terms& terms, Term a, Term b) {
  if (a == b) return false;
  if (terms.is_constant(a) && terms.is_constant(b)) return true;
  if (!terms.sort(a).is_word()) return false;
  if (terms.displaced(a).base == terms.displaced(b).base) return terms.displaced(a).offset != terms.displaced(b).offset;
  return apply({Op::eq, 1, terms.width(a)}, terms.bounds(a), terms.bounds(b), {}).greatest() == 0;
}

}  // namespace brainscan::ir

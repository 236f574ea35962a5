#include "frontends/btor2/operators.hpp"

#include <array>

namespace brainscan::frontends::btor2 {
namespace {

using ir::Op;
using ir::Term;
using ir::Terms;
using ir::Width;
using Kind = Keyword::Kind;

template <Op Operator>
Term plain(Terms& terms, Term a, Term b) {
  return terms.binary(Operator, a, b);
}

template <Op Operator>
Term swapped(Terms& terms, Term a, Term b) {
  return terms.binary(Operator, b, a);
}

template <auto Meaning>
Term negated(Terms& terms, Term a, Term b) {
  return terms.bit_not(Meaning(terms, a, b));
}

Term sign(Terms& terms, Term a) { return terms.slice(a, terms.width(a) - 1, terms.width(a) - 1); }

Term parity(Terms& terms, Term a, Term /*unused*/) {
  for (Width width = terms.width(a); width > 1; width = terms.width(a)) {
    const Width half = (width + 1) / 2;
    const Term low = terms.slice(a, half - 1, 0);
    a = terms.bit_xor(low, terms.zext(terms.slice(a, width - 1, half), half));
  }
  return a;
}

/// The remainder with the divisor's sign.
Term signed_modulo(Terms& terms, Term a, Term b) {
  const Term remainder = terms.binary(Op::srem, a, b);
  const Term dividend_sign = sign(terms, a);
  const Term signs_differ = terms.bit_xor(dividend_sign, sign(terms, b));
  const Term needs_turn = terms.bit_and(signs_differ, terms.ne(remainder, 0));
  return terms.ite(needs_turn, terms.add(remainder, b), remainder);
}

template <Op Forth, Op Back>
Term rotate(Terms& terms, Term a, Term b) {
  const Term width = terms.constant(terms.width(a), terms.width(a));
  const Term count = terms.binary(Op::urem, b, width);
  const Term moved = terms.binary(Forth, a, count);
  return terms.bit_or(moved, terms.binary(Back, a, terms.sub(width, count)));
}

/// Whether the exact result differs from the one that wraps.
template <Op Operator, Op Extension>
Term overflows(Terms& terms, Term a, Term b) {
  const Width width = terms.width(a);
  const Width exact_width = Operator == Op::mul ? 2 * width : width + 1;
  const auto extended = [&](Term term) { return terms.apply({Extension, exact_width, width}, term); };
  const Term wide_a = extended(a);
  const Term exact = terms.binary(Operator, wide_a, extended(b));
  return terms.ne(exact, extended(terms.slice(exact, width - 1, 0)));
}

Term negation_overflows(Terms& terms, Term a, Term /*unused*/) {
  const Term is_negative = sign(terms, a);
  return terms.bit_and(is_negative, sign(terms, terms.neg(a)));
}

Term is_all_ones(Terms& terms, Term a, Term /*unused*/) { return terms.eq(a, terms.ones(terms.width(a))); }

Term division_overflows(Terms& terms, Term a, Term b) {
  const Term is_least = negation_overflows(terms, a, {});
  return terms.bit_and(is_least, is_all_ones(terms, b, {}));
}

constexpr auto all_keywords = std::to_array<Keyword>({
    {"not", Kind::unary, [](Terms& terms, Term a, Term) { return terms.bit_not(a); }},
    {"neg", Kind::unary, [](Terms& terms, Term a, Term) { return terms.neg(a); }},
    {"inc", Kind::unary, [](Terms& terms, Term a, Term) { return terms.add(a, 1); }},
    {"dec", Kind::unary, [](Terms& terms, Term a, Term) { return terms.binary(Op::sub, a, 1); }},
    {"redand", Kind::reduction, is_all_ones},
    {"redor", Kind::reduction, [](Terms& terms, Term a, Term) { return terms.ne(a, 0); }},
    {"redxor", Kind::reduction, parity},
    {"nego", Kind::reduction, negation_overflows},
    {"and", Kind::binary, plain<Op::bit_and>},
    {"or", Kind::binary, plain<Op::bit_or>},
    {"xor", Kind::binary, plain<Op::bit_xor>},
    {"nand", Kind::binary, negated<plain<Op::bit_and>>},
    {"nor", Kind::binary, negated<plain<Op::bit_or>>},
    {"xnor", Kind::binary, negated<plain<Op::bit_xor>>},
    {"add", Kind::binary, plain<Op::add>},
    {"sub", Kind::binary, plain<Op::sub>},
    {"mul", Kind::binary, plain<Op::mul>},
    {"udiv", Kind::binary, plain<Op::udiv>},
    {"urem", Kind::binary, plain<Op::urem>},
    {"sdiv", Kind::binary, plain<Op::sdiv>},
    {"srem", Kind::binary, plain<Op::srem>},
    {"smod", Kind::binary, signed_modulo},
    {"sll", Kind::binary, plain<Op::shl>},
    {"srl", Kind::binary, plain<Op::lshr>},
    {"sra", Kind::binary, plain<Op::ashr>},
    {"rol", Kind::binary, rotate<Op::shl, Op::lshr>},
    {"ror", Kind::binary, rotate<Op::lshr, Op::shl>},
    {"ult", Kind::predicate, plain<Op::ult>},
    {"ugt", Kind::predicate, swapped<Op::ult>},
    {"ugte", Kind::predicate, negated<plain<Op::ult>>},
    {"ulte", Kind::predicate, negated<swapped<Op::ult>>},
    {"slt", Kind::predicate, plain<Op::slt>},
    {"sgt", Kind::predicate, swapped<Op::slt>},
    {"sgte", Kind::predicate, negated<plain<Op::slt>>},
    {"slte", Kind::predicate, negated<swapped<Op::slt>>},
    {"uaddo", Kind::predicate, [](Terms& terms, Term a, Term b) { return terms.ult(terms.add(a, b), a); }},
    {"usubo", Kind::predicate, plain<Op::ult>},
    {"umulo", Kind::predicate, overflows<Op::mul, Op::zext>},
    {"udivo", Kind::predicate, [](Terms&, Term, Term) { return Terms::no; }},
    {"saddo", Kind::predicate, overflows<Op::add, Op::sext>},
    {"ssubo", Kind::predicate, overflows<Op::sub, Op::sext>},
    {"smulo", Kind::predicate, overflows<Op::mul, Op::sext>},
    {"sdivo", Kind::predicate, division_overflows},
    {"iff", Kind::connective, plain<Op::eq>},
    {"implies", Kind::connective, [](Terms& terms, Term a, Term b) { return terms.bit_or(terms.bit_not(a), b); }},
    {"eq", Kind::equality, plain<Op::eq>},
    {"neq", Kind::equality, negated<plain<Op::eq>>},
    {"zero", Kind::zero},
    {"one", Kind::one},
    {"ones", Kind::ones},
    {"const", Kind::binary_constant},
    {"constd", Kind::decimal_constant},
    {"consth", Kind::hex_constant},
    {"uext", Kind::zero_extension},
    {"sext", Kind::sign_extension},
    {"slice", Kind::slice},
    {"concat", Kind::concat},
    {"ite", Kind::ite},
    {"read", Kind::read},
    {"write", Kind::write},
    {"input", Kind::input},
    {"state", Kind::state},
    {"sort", Kind::sort},
    {"init", Kind::init},
    {"next", Kind::next},
    {"bad", Kind::bad},
    {"constraint", Kind::constraint},
    {"output", Kind::output},
    {"justice", Kind::liveness},
    {"fair", Kind::liveness},
});

}  // namespace

std::span<const Keyword> keywords() { return all_keywords; }

}  // namespace brainscan::frontends::btor2

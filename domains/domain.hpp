#pragma once

#include <concepts>

#include "domains/memory.hpp"

namespace brainscan::domains {

/// The domain in which nothing has a shadow. It needs no operations: `ir::apply` is their meaning.
struct Concrete {};

/// A domain gives meaning to values with shadows. The stepper does all that is concrete by itself, and calls on the
/// domain only if an operand has a shadow, an element is unresolved, or a width exceeds 64. A result stands for at
/// least the words that the operation can give on the words that its operands stand for.
///
/// A domain that keeps some elements elsewhere than at their indexes also has `is_in_place(memory, word)`, and gets
/// each access for which that is false. On a page, the elements that are in place come first.
template <class D>
concept ShadowDomain = requires(D& domain, const ir::Operation& operation, Value value, Memory& memory,
                                const Memory& source, const ir::Terms& terms, ir::Term term, ir::Sort sort) {
  // Operands that the operator lacks are zero.
  { domain.apply(operation, value, value, value) } -> std::same_as<Value>;
  { domain.constant(terms, term) } -> std::same_as<Value>;  // Imports a constant wider than 64 bits.
  { domain.load(source, value) } -> std::same_as<Value>;
  { domain.store(memory, value, value) } -> std::same_as<void>;
  { domain.fill(sort, value) } -> std::same_as<Memory>;
  { domain.choose(value, source, source) } -> std::same_as<Memory>;  // `ite` on arrays.
  { domain.equal(source, source) } -> std::same_as<Value>;
  { domain.add_steps(value, value) } -> std::same_as<Value>;  // May give anything if the engine counts no steps.
};

template <class D>
concept Domain = std::same_as<D, Concrete> || ShadowDomain<D>;

}  // namespace brainscan::domains

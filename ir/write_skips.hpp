// Shortcuts through a chain of writes to ascending indexes, which is how memories are initialised. With them a read
// passes n such writes in O(log n) hops. They are the jump pointers of Myers's applicative random-access stack.
#pragma once

#include "ir/terms.hpp"

namespace brainscan::ir {

/// Kept in the `value` of a write's node. It follows from the operands, so equal writes still share a node.
struct WriteSkip {
  Term target;               ///< An earlier write of the ascending run. "No term" for the run's first write.
  std::uint32_t length = 0;  ///< How many writes further down that is.

  [[nodiscard]] static WriteSkip of(const Node& write) {
    return {Term{static_cast<std::uint32_t>(write.value)}, static_cast<std::uint32_t>(write.value >> 32U)};
  }

  [[nodiscard]] Word packed() const { return Word{length} << 32U | target.id; }
};

/// The shortcut for a new write to `array` at `index`.
[[nodiscard]] inline WriteSkip skip_for_write(const Terms& terms, Term array, Term index) {
  if (terms[array].op != Op::write) return {};
  const Displaced earlier = terms.displaced(terms[array].args[1]);
  const Displaced later = terms.displaced(index);
  if (earlier.base != later.base || earlier.offset >= later.offset) return {};
  const WriteSkip first = WriteSkip::of(terms[array]);
  const WriteSkip second = first.target ? WriteSkip::of(terms[first.target]) : WriteSkip{};
  if (!second.target || first.length != second.length) return {array, 1};
  return {second.target, first.length + second.length + 1};
}

/// An array below `write` that has the same element at `index`, given that `write` itself is to another index.
[[nodiscard]] inline Term skip_below(const Terms& terms, Term write, Term index) {
  const Node& node = terms[write];
  const Term target = WriteSkip::of(node).target;
  const Displaced wanted = terms.displaced(index);
  const Displaced highest = terms.displaced(node.args[1]);
  if (!target || wanted.base != highest.base) return node.args[0];
  const bool may_be_skipped =
      terms.displaced(terms[target].args[1]).offset < wanted.offset && wanted.offset < highest.offset;
  return may_be_skipped ? node.args[0] : target;
}

}  // namespace brainscan::ir

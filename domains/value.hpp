#pragma once

#include "ir/terms.hpp"

namespace brainscan::domains {

/// A machine word with a shadow, after SymCC (Poeplau and Francillon, 2020). Without a shadow the value is concrete.
/// With one, the word is 0 and the shadow is a term in the arena of the domain that made it. A value wider than 64 bits
/// always has a shadow.
struct Value {
  ir::Word word = 0;
  ir::Term shadow;

  [[nodiscard]] bool is_concrete() const { return !shadow; }
  friend bool operator==(const Value&, const Value&) = default;
};

}  // namespace brainscan::domains

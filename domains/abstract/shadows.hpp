#pragma once

#include "domains/abstract/valuation.hpp"
#include "domains/domain.hpp"

namespace brainscan::domains {

/// The stepper's domain for abstract states. It builds terms, and gives a bare word where the running state's facts
/// decide a comparison.
class AbstractShadows {
 public:
  /// `arena` must outlive it.
  explicit AbstractShadows(Arena& arena) : valuation(arena) {}

  Value apply(const ir::Operation& operation, Value a, Value b, Value c);
  Value constant(const ir::Terms& terms, ir::Term wide);
  Value load(const Memory& memory, Value index);
  void store(Memory& memory, Value index, Value element);
  /// Named blocks have places of their own, so a bare address does not say where its element is kept.
  [[nodiscard]] bool is_in_place(const Memory& memory, ir::Word index) const;
  Memory fill(ir::Sort sort, Value element);
  Memory choose(Value condition, const Memory& then, const Memory& otherwise);
  Value equal(const Memory& a, const Memory& b);
  /// An upper bound, which tells how long to replay a candidate input.
  Value add_steps(Value a, Value b);

  /// That of the running state.
  Valuation valuation;
  /// If set, the index `elided + i` means the element at i: a tape is stored without that many cells to the left.
  ir::Term elided;

 private:
  Value apply_wide(const ir::Operation& operation, Value a, Value b, Value c);
  Value compare(const ir::Operation& operation, ir::Term a, ir::Term b);
  [[nodiscard]] Value stored_index(Value index) const;
  [[nodiscard]] bool is_divided(const Memory& memory) const;
  Value settled(Value condition);
};

static_assert(ShadowDomain<AbstractShadows>);

}  // namespace brainscan::domains

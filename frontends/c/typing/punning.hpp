#pragma once

#include "frontends/c/tree/nodes.hpp"

namespace brainscan::frontends::c {

/// Finds out which memory must be modelled byte by byte. Engines do far better where a scalar is one element of an
/// array, and that is exact unless it can be accessed as a scalar of another size. Only a conversion of a pointer makes
/// that possible, so the conversions are collected, wherever they stand.
class Punning {
 public:
  void note_conversion(Operand value, const Type* type);
  /// Sets `punned_sizes` and `may_misalign`, once all structs are complete.
  void conclude(Program& program) const;

 private:
  /// What is pointed to before and after. Null stands for an integer.
  std::vector<std::pair<const Type*, const Type*>> conversions_;
};

/// What `memcpy` and the like can take as the unit of `bytes` at a pointer. Null if that is not evident.
[[nodiscard]] const Type* unit_of(Operand pointer, Operand bytes);

}  // namespace brainscan::frontends::c

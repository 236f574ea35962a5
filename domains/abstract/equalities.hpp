#pragma once

#include <optional>
#include <vector>

#include "ir/linear.hpp"

namespace brainscan::domains {

/// Finds the linear relations that hold in both of two states, by elimination (Karr, 1976). A slot is given as its
/// value in the first state and in the second. If one combination of earlier slots equals it in both states, it is
/// that combination in their join too.
class Equalities {
 public:
  struct Row {
    ir::Linear first;
    ir::Linear second;
    ir::Linear joined;

    /// Whether `joined` is all there is to the slot.
    [[nodiscard]] bool is_explained() const { return first.is_zero() && second.is_zero(); }
  };

  /// Moves as much of the slot as earlier slots explain into `joined`.
  [[nodiscard]] Row reduce(const ir::Linear& first, const ir::Linear& second) const;
  /// Takes a reduced row that is not explained, and the term that stands for its slot in the join.
  void add(Row row, ir::Term joined);

 private:
  std::vector<Row> rows_;
};

}  // namespace brainscan::domains

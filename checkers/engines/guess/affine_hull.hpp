#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ir/word.hpp"

namespace brainscan::checkers {

/// The affine equations modulo 2^width that some points all satisfy (Müller-Olm and Seidl, 2005). They include
/// congruences: 2^(width-1) * x = 0 says that x is even.
class AffineHull {
 public:
  /// `factors` times a point, plus `offset`, is zero.
  struct Equation {
    std::vector<ir::Word> factors;
    ir::Word offset = 0;
    /// A coordinate that has the factor 1 here, and 0 in every other equation.
    std::optional<std::size_t> pivot;
  };

  AffineHull(ir::Width width, std::span<const ir::Word> first_point);

  /// Gives whether the point was outside.
  bool add(std::span<const ir::Word> point);
  /// They imply every equation that holds.
  [[nodiscard]] std::vector<Equation> equations() const;

 private:
  void scale(Equation& equation, ir::Word factor) const;
  void subtract(Equation& equation, const Equation& other, ir::Word times) const;
  /// The coordinate to solve for that leaves the smallest factors.
  [[nodiscard]] std::optional<std::size_t> best_pivot(const Equation& equation) const;

  ir::Word mask_;
  std::vector<Equation> equations_;
};

}  // namespace brainscan::checkers

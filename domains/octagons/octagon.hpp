#pragma once

#include <span>

#include "domains/octagons/polyhedron.hpp"

namespace brainscan::domains {

/// Bounds on the sums and differences of pairs of numbered variables (Miné, 2006). The bounds of single variables are
/// left to the interval sets. Its transfer function and its closure are one step: `around` a polyhedron.
class Octagon {
 public:
  /// Plus or minus one variable, plus or minus a later one.
  struct Direction {
    std::uint8_t first = 0;
    std::uint8_t second = 0;
    std::int8_t first_sign = 1;
    std::int8_t second_sign = 1;

    [[nodiscard]] Form of(std::span<const Form> variables) const {
      return std::move((first_sign * variables[first]).add(variables[second], second_sign));
    }
    friend auto operator<=>(Direction, Direction) = default;
  };
  using Bounds = boost::container::flat_map<Direction, Integer>;

  /// Without bounds, it holds every point.
  explicit Octagon(Bounds bounds = {}) : bounds_(std::move(bounds)) {}
  [[nodiscard]] static std::vector<Direction> directions(std::size_t variables);
  /// Has the values that `variables` take in `polyhedron`, with a bound in each of `directions`, which ascend.
  [[nodiscard]] static Octagon around(const Polyhedron& polyhedron, std::span<const Form> variables,
                                      std::span<const Direction> directions);

  /// For each direction that has one, the greatest value.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// The directions in which the bound says more than `box` does of `variables`.
  [[nodiscard]] std::vector<Direction> tighter_than(const Polyhedron& box, std::span<const Form> variables) const;
  /// Only the bounds in those directions.
  [[nodiscard]] Octagon restricted_to(std::span<const Direction> directions) const;

  [[nodiscard]] bool covers(const Octagon& other) const;
  friend Octagon join(const Octagon& a, const Octagon& b);
  /// A bound that has risen goes on to -1, 0 or 1, where comparisons put it, or is dropped.
  friend Octagon widen(const Octagon& old, const Octagon& next);

 private:
  Bounds bounds_;
};

}  // namespace brainscan::domains

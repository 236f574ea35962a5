#pragma once

#include <cstdint>
#include <set>
#include <vector>

namespace brainscan::checkers {

/// A factor times a product of coordinates, which are named by their places in ascending order.
struct Addend {
  std::int64_t factor = 0;
  std::vector<std::size_t> coordinates;
};

/// Polynomials with small integer factors that are zero at all the points, lowest degrees first, and without those that
/// are multiples of earlier ones (Möller and Buchberger, 1982). They are worked out modulo a prime, so they are
/// guesses.
[[nodiscard]] std::vector<std::vector<Addend>> vanishing_polynomials(const std::set<std::vector<std::int64_t>>& points);

}  // namespace brainscan::checkers

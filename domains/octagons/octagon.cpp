#include "domains/octagons/octagon.hpp"

#include <algorithm>

namespace brainscan::domains {
namespace {

/// Bounds each direction that both bound, by `combine(a's bound, b's bound)` unless that gives nothing.
template <class Combine>
Octagon combined(const Octagon& a, const Octagon& b, const Combine& combine) {
  Octagon::Bounds bounds;
  for (const auto& [direction, own] : a.bounds()) {
    const auto other = b.bounds().find(direction);
    const std::optional<Integer> bound = other == b.bounds().end() ? std::nullopt : combine(own, other->second);
    if (bound) bounds.emplace_hint(bounds.end(), direction, *bound);
  }
  return Octagon(std::move(bounds));
}

}  // namespace

std::vector<Octagon::Direction> Octagon::directions(std::size_t variables) {
  std::vector<Direction> all;
  for (std::size_t first = 0; first < variables; ++first) {
    for (std::size_t second = first + 1; second < variables; ++second) {
      for (const auto& [x, y] : {std::pair<std::int8_t, std::int8_t>{-1, -1}, {-1, 1}, {1, -1}, {1, 1}})
        all.push_back({static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second), x, y});
    }
  }
  return all;
}

Octagon Octagon::around(const Polyhedron& polyhedron, std::span<const Form> variables,
                        std::span<const Direction> directions) {
  const auto bound_of = [&](const Form& form) {
    if (!Polyhedron::is_small(form)) return polyhedron.box_range(form).greatest;
    // Where there is no point, any bound holds.
    return polyhedron.upper_bound(form).value_or(polyhedron.box_range(form).least);
  };
  // Most pairs are independent, and their bounds are the sums of their own.
  std::vector<std::optional<Integer>> own_bounds(2 * variables.size());
  const auto own_bound = [&](std::size_t variable, int sign) {
    std::optional<Integer>& known = own_bounds[2 * variable + (sign < 0 ? 1 : 0)];
    if (!known) known = bound_of(sign * variables[variable]);
    return *known;
  };
  Bounds bounds;
  for (const Direction direction : directions) {
    const auto [first, second, first_sign, second_sign] = direction;
    bounds.emplace_hint(bounds.end(), direction,
                        polyhedron.connects(variables[first], variables[second])
                            ? bound_of(direction.of(variables))
                            : own_bound(first, first_sign) + own_bound(second, second_sign));
  }
  return Octagon(std::move(bounds));
}

std::vector<Octagon::Direction> Octagon::tighter_than(const Polyhedron& box, std::span<const Form> variables) const {
  std::vector<Direction> tighter;
  for (const auto& [direction, bound] : bounds_) {
    if (bound < box.box_range(direction.of(variables)).greatest) tighter.push_back(direction);
  }
  return tighter;
}

Octagon Octagon::restricted_to(std::span<const Direction> directions) const {
  Bounds bounds;
  for (const Direction direction : directions) bounds.emplace_hint(bounds.end(), direction, bounds_.at(direction));
  return Octagon(std::move(bounds));
}

bool Octagon::covers(const Octagon& other) const {
  return std::ranges::all_of(bounds_, [&](const auto& own) {
    const auto found = other.bounds_.find(own.first);
    return found != other.bounds_.end() && found->second <= own.second;
  });
}

Octagon join(const Octagon& a, const Octagon& b) {
  return combined(a, b, [](Integer x, Integer y) { return std::optional{std::max(x, y)}; });
}

Octagon widen(const Octagon& old, const Octagon& next) {
  return combined(old, next, [](Integer before, Integer now) -> std::optional<Integer> {
    if (now <= before) return before;
    return now <= 1 ? std::optional{std::max<Integer>(now, -1)} : std::nullopt;
  });
}

}  // namespace brainscan::domains

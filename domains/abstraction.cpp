#include "domains/abstraction.hpp"

#include <array>

#include "domains/intervals/interval.hpp"

namespace brainscan::domains {

std::span<const Abstraction> abstractions() {
  static constexpr std::array all{abstraction_of<Interval>("interval"),
                                  abstraction_of<IntervalSet>("sets", Relations::equalities),
                                  abstraction_of<IntervalSet>("octagons", Relations::octagons)};
  return all;
}

}  // namespace brainscan::domains

#include "checkers/engines/guess/affine_hull.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace brainscan::checkers {
namespace {

using ir::Word;

int trailing_zeros(Word word) { return std::countr_zero(word); }

bool says_nothing(const AffineHull::Equation& equation) {
  return std::ranges::all_of(equation.factors, [](Word factor) { return factor == 0; });
}

}  // namespace

AffineHull::AffineHull(ir::Width width, std::span<const Word> first_point) : mask_(ir::all_ones(width)) {
  for (std::size_t at = 0; at < first_point.size(); ++at) {
    equations_.push_back({std::vector<Word>(first_point.size()), -first_point[at] & mask_});
    equations_.back().factors[at] = 1;
  }
}

void AffineHull::scale(Equation& equation, Word factor) const {
  for (Word& own : equation.factors) own = (own * factor) & mask_;
  equation.offset = (equation.offset * factor) & mask_;
}

void AffineHull::subtract(Equation& equation, const Equation& other, Word times) const {
  for (std::size_t at = 0; at < other.factors.size(); ++at) {
    equation.factors[at] = (equation.factors[at] - times * other.factors[at]) & mask_;
  }
  equation.offset = (equation.offset - times * other.offset) & mask_;
}

/// The error with the fewest factors of two divides all others, so its equation can cancel them.
bool AffineHull::add(std::span<const Word> point) {
  std::vector<Word> errors;
  for (const Equation& equation : equations_) {
    errors.push_back(std::inner_product(point.begin(), point.end(), equation.factors.begin(), equation.offset) & mask_);
  }
  const auto worst = std::ranges::min_element(errors, {}, trailing_zeros);
  if (worst == errors.end() || *worst == 0) return false;
  const int twos = trailing_zeros(*worst);
  Equation& broken = equations_[static_cast<std::size_t>(worst - errors.begin())];
  for (std::size_t at = 0; at < errors.size(); ++at) {
    if (&equations_[at] != &broken)
      subtract(equations_[at], broken, (errors[at] >> twos) * ir::inverse_of_odd(*worst >> twos));
  }
  scale(broken, (mask_ >> twos) + 1);
  std::erase_if(equations_, says_nothing);
  return true;
}

std::optional<std::size_t> AffineHull::best_pivot(const Equation& equation) const {
  std::optional<std::size_t> best;
  std::size_t least_size = 0;
  for (std::size_t at = 0; at < equation.factors.size(); ++at) {
    if (equation.factors[at] % 2 == 0) continue;
    std::size_t size = 0;
    for (const Word factor : equation.factors) {
      const Word scaled = factor * ir::inverse_of_odd(equation.factors[at]);
      size += static_cast<std::size_t>(std::bit_width(std::min(scaled & mask_, -scaled & mask_)));
    }
    if (!best || size < least_size) {
      best = at;
      least_size = size;
    }
  }
  return best;
}

std::vector<AffineHull::Equation> AffineHull::equations() const {
  std::vector<Equation> solved = equations_;
  for (Equation& equation : solved) {
    const std::optional<std::size_t> pivot = best_pivot(equation);
    if (!pivot) continue;
    equation.pivot = pivot;
    scale(equation, ir::inverse_of_odd(equation.factors[*pivot]));
    for (Equation& other : solved) {
      if (&other != &equation) subtract(other, equation, other.factors[*pivot]);
    }
  }
  std::erase_if(solved, says_nothing);
  return solved;
}

}  // namespace brainscan::checkers

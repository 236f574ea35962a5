#include "checkers/proofs/algebra/ideal.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace brainscan::checkers {
namespace {

constexpr std::size_t most_multiples = 600;

ir::Word leading_factor(const Polynomial& polynomial) { return polynomial.factors.begin()->second; }

}  // namespace

void Polynomial::add(const Polynomial& other, ir::Word factor, const Monomial& monomial, ir::Width width) {
  for (const auto& [own, own_factor] : other.factors) {
    Monomial product;
    std::ranges::merge(own, monomial, std::back_inserter(product));
    const auto entry = factors.try_emplace(std::move(product), 0).first;
    entry->second = (entry->second + own_factor * factor) & ir::all_ones(width);
    if (entry->second == 0) factors.erase(entry);
  }
  conditions.insert(other.conditions.begin(), other.conditions.end());
}

void Ideal::reduce(Polynomial& polynomial) const {
  while (!polynomial.factors.empty()) {
    const auto row = rows_.find(polynomial.factors.begin()->first);
    if (row == rows_.end()) return;
    // Only an odd number has an inverse, so a row cancels no factor that has fewer twos than its own.
    const int twos = std::countr_zero(leading_factor(row->second));
    if (std::countr_zero(leading_factor(polynomial)) < twos) return;
    const ir::Word times =
        (leading_factor(polynomial) >> twos) * ir::inverse_of_odd(leading_factor(row->second) >> twos);
    polynomial.add(row->second, -times, {}, width_);
  }
}

void Ideal::add_row(Polynomial row) {
  std::vector<Polynomial> pending;
  pending.push_back(std::move(row));
  while (!pending.empty()) {
    Polynomial next = std::move(pending.back());
    pending.pop_back();
    reduce(next);
    if (next.factors.empty()) continue;
    // An even factor has several quotients. They differ by the multiple that loses its leading monomial, so that one
    // must be a row too (Howell, 1986).
    if (const auto twos = static_cast<ir::Width>(std::countr_zero(leading_factor(next))); twos > 0)
      pending.emplace_back().add(next, ir::Word{1} << (width_ - twos), {}, width_);
    Polynomial& place = rows_[next.factors.begin()->first];
    pending.push_back(std::exchange(place, std::move(next)));
  }
}

void Ideal::add_multiples_with(const Monomial& monomial, std::size_t degree, std::vector<Monomial>& met) {
  for (std::size_t at = 0; at < zeros_.size(); ++at) {
    for (const auto& [divisor, factor] : zeros_[at].factors) {
      if ((divisor.empty() && !monomial.empty()) || !std::ranges::includes(monomial, divisor)) continue;
      Monomial rest;
      std::ranges::set_difference(monomial, divisor, std::back_inserter(rest));
      if (!rest.empty() && rest.size() + zeros_[at].degree() > degree) continue;
      if (multiples_.size() >= most_multiples || !multiples_.emplace(at, rest).second) continue;
      Polynomial multiple;
      multiple.add(zeros_[at], 1, rest, width_);
      for (const auto& entry : multiple.factors) met.push_back(entry.first);
      add_row(std::move(multiple));
    }
  }
}

std::optional<std::set<ir::Term>> Ideal::why_zero(Polynomial polynomial) {
  std::size_t degree = polynomial.degree();
  for (const Polynomial& zero : zeros_) degree = std::max(degree, zero.degree());
  std::vector<Monomial> met;
  for (const auto& entry : polynomial.factors) met.push_back(entry.first);
  for (reduce(polynomial); !polynomial.factors.empty(); reduce(polynomial)) {
    if (met.empty()) return std::nullopt;
    const std::set<Monomial> layer(met.begin(), met.end());
    met.clear();
    for (const Monomial& monomial : layer) add_multiples_with(monomial, degree, met);
  }
  return std::move(polynomial.conditions);
}

}  // namespace brainscan::checkers

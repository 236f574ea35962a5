#include "domains/octagons/polyhedron.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace brainscan::domains {
namespace {

Integer magnitude(Integer number) { return number < 0 ? -number : number; }

/// Sums of a few such numbers, each times a factor, fit an Integer.
constexpr Integer greatest_constant = Integer{1} << 100U;

}  // namespace

Integer floor_of(Integer dividend, Integer divisor) {
  return divisor == 1 ? dividend : dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

Form& Form::add(const Form& other, Integer factor) {
  constant += factor * other.constant;
  for (const auto& [variable, own] : other.factors) {
    if ((factors[variable] += factor * own) == 0) factors.erase(variable);
  }
  return *this;
}

/// The dual simplex method (Lemke, 1954), in integers. Each column is a quantity that is never negative, at first a
/// variable's distance from the end of its range that the objective prefers. No column raises the objective, so its
/// constant is an upper bound at every step, and the method may stop wherever numbers grow too large. Each step makes a
/// column of a row that is negative where all columns are 0.
class Polyhedron::Tableau {
 public:
  Tableau(const Polyhedron& polyhedron, const Form& objective, std::span<const Form* const> inequalities,
          std::span<const std::uint32_t> variables)
      : columns_(variables.size()) {
    std::vector<bool> is_from_top;
    for (const std::uint32_t variable : variables) {
      const auto found = objective.factors.find(variable);
      is_from_top.push_back(found != objective.factors.end() && found->second > 0);
    }
    const auto add = [&](const Form& form, int sign) {
      const std::span<std::int64_t> own = add_row(sign * form.constant);
      for (const auto& [variable, factor] : form.factors) {
        const auto column = static_cast<std::size_t>(std::ranges::find(variables, variable) - variables.begin());
        const Range range = polyhedron.box_[variable];
        constants_.back() += sign * factor * (is_from_top[column] ? range.greatest : range.least);
        own[column] = static_cast<std::int64_t>(is_from_top[column] ? -sign * factor : sign * factor);
      }
    };
    constants_.reserve(1 + inequalities.size() + columns_);
    factors_.reserve((1 + inequalities.size() + columns_) * columns_);
    add(objective, 1);
    for (const Form* inequality : inequalities) add(*inequality, -1);
    for (std::size_t column = 0; column < columns_; ++column) {
      const Range range = polyhedron.box_[variables[column]];
      add_row(range.greatest - range.least)[column] = -1;
    }
  }

  std::optional<Integer> solve(std::uint64_t& work) {
    // The method can cycle, and seldom needs more steps than there are columns.
    for (std::size_t step = 0; step < 4 * columns_ + 4 && is_small_; ++step) {
      work += 1 + factors_.size() / 64;
      const auto broken =
          static_cast<std::size_t>(std::min_element(constants_.begin() + 1, constants_.end()) - constants_.begin());
      if (constants_[broken] >= 0) break;
      const std::optional column = cheapest_column(row(broken));
      if (!column) return std::nullopt;
      pivot(broken, *column);
    }
    return floor_of(constants_[0], scale_);
  }

 private:
  std::span<std::int64_t> row(std::size_t index) { return std::span(factors_).subspan(index * columns_, columns_); }

  std::span<std::int64_t> add_row(Integer constant) {
    constants_.push_back(constant);
    factors_.resize(factors_.size() + columns_);
    return row(constants_.size() - 1);
  }

  /// Of the columns that raise the row, the one that lowers the objective least for that.
  std::optional<std::size_t> cheapest_column(std::span<const std::int64_t> broken) {
    const std::span<const std::int64_t> gains = row(0);
    std::optional<std::size_t> best;
    for (std::size_t column = 0; column < columns_; ++column) {
      if (broken[column] > 0 && (!best || gains[column] * broken[*best] > gains[*best] * broken[column])) best = column;
    }
    return best;
  }

  void pivot(std::size_t index, std::size_t column) {
    const std::span<std::int64_t> source = row(index);
    const std::int64_t divisor = source[column];
    for (std::size_t other = 0; other < constants_.size(); ++other) {
      const std::span<std::int64_t> target = row(other);
      const std::int64_t factor = target[column];
      if (other == index || factor == 0) continue;
      for (std::size_t j = 0; j < columns_; ++j) target[j] = divisor * target[j] - factor * source[j];
      target[column] = factor;
      constants_[other] = divisor * constants_[other] - factor * constants_[index];
      if (other == 0) scale_ *= divisor;
      shorten(other);
      is_small_ = is_small_ && scale_ <= greatest_factor && magnitude(constants_[other]) <= greatest_constant &&
                  std::ranges::all_of(target, [](std::int64_t own) { return magnitude(own) <= greatest_factor; });
    }
    // The row now says that the old column is not negative.
    for (std::int64_t& factor : source) factor = -factor;
    source[column] = 1;
    constants_[index] = -constants_[index];
  }

  /// All columns are integers, so the constant may be rounded down.
  void shorten(std::size_t index) {
    std::int64_t common = index == 0 ? scale_ : 0;
    for (const std::int64_t factor : row(index)) common = common == 1 ? 1 : std::gcd(common, factor);
    if (common <= 1) return;
    for (std::int64_t& factor : row(index)) factor /= common;
    constants_[index] = floor_of(constants_[index], common);
    if (index == 0) scale_ /= common;
  }

  std::size_t columns_;
  /// Row 0 is the objective times `scale_`. Each other row is never negative.
  std::vector<std::int64_t> factors_;
  std::vector<Integer> constants_;
  std::int64_t scale_ = 1;
  /// Whether another step is sure not to overflow.
  bool is_small_ = true;
};

bool Polyhedron::is_small(const Form& form) {
  constexpr std::size_t most_parts = 64;
  return magnitude(form.constant) <= greatest_constant && form.factors.size() <= most_parts &&
         std::ranges::all_of(form.factors, [](const auto& part) { return magnitude(part.second) <= greatest_factor; });
}

Form Polyhedron::add_variable(Range range) {
  if (range.least == range.greatest) return {{}, range.least};
  components_.push_back(static_cast<std::uint32_t>(box_.size()));
  box_.push_back(range);
  return {{{components_.back(), 1}}};
}

void Polyhedron::require(Form form) {
  ++*work_;
  std::int64_t common = 0;
  for (const auto& part : form.factors) common = std::gcd(common, static_cast<std::int64_t>(part.second));
  if (common > 1) {
    for (auto& part : form.factors) part.second /= common;
    form.constant = -floor_of(-form.constant, common);
  }
  const auto [least, greatest] = box_range(form);
  is_box_empty_ = is_box_empty_ || least > 0;
  if (greatest <= 0 || is_box_empty_) return;
  // No part can rise further above its own least value than the whole is below 0 at its least.
  for (const auto& [variable, factor] : form.factors) {
    Range& range = box_[variable];
    const Integer room = floor_of(-least, magnitude(factor));
    if (factor > 0) range.greatest = std::min(range.greatest, range.least + room);
    if (factor < 0) range.least = std::max(range.least, range.greatest - room);
  }
  if (form.factors.size() < 2) return;
  for (const auto& part : form.factors)
    std::ranges::replace(components_, std::uint32_t{components_[part.first]}, component(form));
  inequalities_.push_back(std::move(form));
}

Polyhedron::Range Polyhedron::box_range(const Form& form) const {
  Range sum{form.constant, form.constant};
  for (const auto& [variable, factor] : form.factors) {
    sum.least += factor * (factor > 0 ? box_[variable].least : box_[variable].greatest);
    sum.greatest += factor * (factor > 0 ? box_[variable].greatest : box_[variable].least);
  }
  return sum;
}

std::optional<Integer> Polyhedron::upper_bound(const Form& form) const {
  if (is_box_empty_) return std::nullopt;
  // Only the inequalities that are connected with the form can bound it.
  const auto is_connected = [&](std::uint32_t own) {
    return std::ranges::any_of(form.factors, [&](const auto& part) { return components_[part.first] == own; });
  };
  std::vector<const Form*> inequalities;
  for (const Form& inequality : inequalities_) {
    if (is_connected(component(inequality))) inequalities.push_back(&inequality);
  }
  *work_ += 2 + inequalities_.size() / 4;
  if (inequalities.empty()) return box_range(form).greatest;
  std::vector<std::uint32_t> variables;
  for (std::uint32_t variable = 0; variable < box_.size(); ++variable) {
    if (is_connected(components_[variable])) variables.push_back(variable);
  }
  return Tableau(*this, form, inequalities, variables).solve(*work_);
}

bool Polyhedron::connects(const Form& a, const Form& b) const {
  const auto component_of = [&](const auto& part) { return components_[part.first]; };
  return std::ranges::find_first_of(a.factors, b.factors, {}, component_of, component_of) != a.factors.end();
}

bool Polyhedron::is_empty() const {
  Form all;
  for (const Form& inequality : inequalities_) {
    for (const auto& part : inequality.factors) all.factors[part.first] = 1;
  }
  return !upper_bound(all);
}

}  // namespace brainscan::domains

#pragma once

#include <boost/container/flat_map.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace brainscan::domains {

/// Wide enough for sums of multiples of words.
using Integer = __int128_t;

/// A constant plus multiples of numbered variables, over the integers.
struct Form {
  boost::container::flat_map<std::uint32_t, Integer> factors;  ///< None is zero.
  Integer constant = 0;

  Form& add(const Form& other, Integer factor);
  friend Form operator+(Form a, const Form& b) { return std::move(a.add(b, 1)); }
  friend Form operator-(Form a, const Form& b) { return std::move(a.add(b, -1)); }
  friend Form operator*(Integer factor, const Form& a) { return std::move(Form{}.add(a, factor)); }
  friend Form operator+(Form a, Integer b) {
    a.constant += b;
    return a;
  }
};

/// Rounds towards minus infinity. `divisor` is positive.
[[nodiscard]] Integer floor_of(Integer dividend, Integer divisor);

/// The integer points of a box that satisfy some linear inequalities.
class Polyhedron {
 public:
  struct Range {
    Integer least = 0;
    Integer greatest = 0;
  };

  /// A form with a larger factor is not used, so that no arithmetic here overflows.
  static constexpr Integer greatest_factor = Integer{1} << 16U;
  /// No end of a variable's range may be further from 0.
  static constexpr Integer greatest_end = Integer{1} << 80U;
  /// Whether a form may be given to the members below.
  [[nodiscard]] static bool is_small(const Form& form);

  /// `work` must outlive it, and counts its effort.
  explicit Polyhedron(std::uint64_t& work) : work_(&work) {}

  Form add_variable(Range range);
  /// That `form` is at most 0. Narrows the box by it too.
  void require(Form form);

  /// Within the box alone, which is quick.
  [[nodiscard]] Range box_range(const Form& form) const;
  /// No point gives `form` a greater value. Gives nothing if it finds that there is no point.
  [[nodiscard]] std::optional<Integer> upper_bound(const Form& form) const;
  /// True only if there is no point.
  [[nodiscard]] bool is_empty() const;
  /// Whether a chain of inequalities leads from a variable of one form to one of the other.
  [[nodiscard]] bool connects(const Form& a, const Form& b) const;

 private:
  class Tableau;

  [[nodiscard]] std::uint32_t component(const Form& inequality) const {
    return components_[inequality.factors.begin()->first];
  }

  std::vector<Range> box_;
  /// For each variable, one that stands for all those that inequalities connect it with.
  std::vector<std::uint32_t> components_;
  std::vector<Form> inequalities_;
  bool is_box_empty_ = false;
  std::uint64_t* work_;
};

}  // namespace brainscan::domains

#pragma once

#include <map>

#include "domains/abstract/valuation.hpp"
#include "domains/octagons/pack.hpp"

namespace brainscan::domains {

/// A state's pack and facts as linear inequalities over the integers. A sum of words is the sum of their integers where
/// those inequalities show that it wraps equally often in every run. Any other term is a variable of its own, so an
/// operation that may wrap forgets its relations.
class IntegerView {
 public:
  /// `valuation` must outlive it, and keep its facts meanwhile.
  explicit IntegerView(Valuation& valuation);

  [[nodiscard]] const Polyhedron& polyhedron() const { return polyhedron_; }
  /// Equal to the quantity in every run.
  Form form_of(Quantity quantity);
  /// Signed or not, whichever gives the term's set the shorter range, or else whichever the facts use.
  Quantity natural(ir::Term term);

  /// The words that a term may be. For a comparison, that decides it.
  IntervalSet set_of(ir::Term term);
  /// For each variable of the inequalities that they confine to fewer words than its set has, those words.
  [[nodiscard]] std::vector<std::pair<ir::Term, IntervalSet>> narrower_terms();

 private:
  void require(const Form& form);
  void require_comparison(const ir::Node& comparison, bool holds);
  void require_within(const Form& form, Quantity quantity, const IntervalSet& set);
  Form difference(const ir::Node& comparison);
  std::optional<Polyhedron::Range> range_of(const Form& form);

  Form congruent_form(ir::Term term, bool is_signed);
  Form congruent_part(ir::Term term, bool is_signed);
  Form quotient(const Form& dividend, ir::Word divisor, bool rounds_down);
  Form variable(Quantity quantity);

  Valuation& valuation_;
  const ir::Terms& terms_;
  Polyhedron polyhedron_;
  std::map<Quantity, Form> forms_;
  std::map<Quantity, Form> variables_;
  std::map<ir::Term, Form> parts_;
};

}  // namespace brainscan::domains

#pragma once

#include <string>

#include "ir/terms.hpp"

namespace brainscan::solvers {

/// Writes terms without arrays as SMT-LIB commands in the logic QF_BV. A term of width 1 is a `Bool` there.
class SmtPrinter {
 public:
  /// The arena must outlive the printer, and may grow.
  explicit SmtPrinter(const ir::Terms& terms) : terms_(&terms) {}

  /// Appends to `script` the commands that give a name to `term` and to each part of it that has none yet. A variable's
  /// promise is asserted. Returns `reference(term)`.
  std::string define(ir::Term term, std::string& script);

  [[nodiscard]] bool is_defined(ir::Term term) const { return term.id < is_defined_.size() && is_defined_[term.id]; }
  /// Those that are defined.
  [[nodiscard]] const std::vector<ir::Term>& variables() const { return variables_; }
  /// The term's name, or a constant's digits.
  [[nodiscard]] std::string reference(ir::Term term) const;

 private:
  void define_node(ir::Term term, std::string& script) const;
  [[nodiscard]] std::string expression(const ir::Node& node) const;
  [[nodiscard]] std::string as_vector(ir::Term term) const;

  const ir::Terms* terms_;
  std::vector<bool> is_defined_;
  std::vector<ir::Term> variables_;
};

}  // namespace brainscan::solvers

#pragma once

#include "checkers/proofs/algebra/expansion.hpp"
#include "checkers/proofs/relation/transition_relation.hpp"
#include "ir/walk.hpp"
#include "solvers/solver.hpp"

namespace brainscan::checkers {

/// A product or a division without a constant second operand.
[[nodiscard]] bool is_nonlinear(const ir::Terms& terms, ir::Term term);

/// Refutes conditions with products in them, which never become gates. A solver for words sees each product, and each
/// long equation, as a free value. If its assignment denies an equation that follows by algebra from those that it
/// affirms, it is told so and asked again (lemmas on demand: de Moura and Rueß, 2002).
class AlgebraicSolver {
 public:
  /// Whether comparisons of sums and multiples become gates. They are the costly part, and equations seldom rest on
  /// them.
  enum class Sums : std::uint8_t { left_out, exact };

  /// `solver` works in the relation's arena.
  AlgebraicSolver(TransitionRelation& relation, std::unique_ptr<solvers::Solver> solver, Sums sums,
                  std::function<bool()> should_stop);

  /// True only if the conditions cannot all hold. The likeliest to be false comes last. Throws solvers::Stopped.
  [[nodiscard]] bool refutes(const std::vector<ir::Term>& conditions);

 private:
  /// Comparisons of words, by what the assignment makes of them.
  struct Literals {
    std::vector<ir::Term> equal;
    std::vector<ir::Term> unequal;
    std::vector<ir::Term> ties;  ///< Tests of order whose sides are equal.
  };

  /// Whether the solver for words is to see a free value instead. Operands come first.
  bool classify(ir::Term term);
  ir::Term abstracted(ir::Term root);
  ir::Word value(ir::Term term);
  /// Those on which the truth of `pending` rests.
  Literals literals_behind(std::vector<ir::Term> pending);
  /// A truth that the assignment denies, or no term.
  ir::Term lemma(const Literals& literals, ir::Width width, bool uses_ties);
  ir::Term lemma(const Literals& literals);

  TransitionRelation* relation_;
  ir::Terms& terms_;
  std::unique_ptr<solvers::Solver> solver_;
  Sums sums_;
  std::function<bool()> should_stop_;
  tsl::robin_map<ir::Term, ir::Term> abstractions_;
  std::set<ir::Term> with_products_;
  std::set<ir::Term> with_sums_;
  ir::Substitution evaluate_;
};

}  // namespace brainscan::checkers

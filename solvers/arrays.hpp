#pragma once

#include <tsl/robin_map.h>

#include <map>
#include <utility>

#include "solvers/solver.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::solvers {

/// The theory of arrays in terms of bit-vectors, with lemmas on demand (after Brummayer and Biere, 2009).
///
/// A read becomes a choice among the writes before it, and an element of a free array becomes a new variable. An
/// equality is a new truth value: if false, the arrays differ at some new index; if true, they agree at every index
/// that matters. Those are the indexes that are read or written, and one that never is written and stands for all the
/// rest (Bradley, Manna and Sipma, 2006).
class Arrays {
 public:
  /// What stands for the element of a free array at an index.
  struct Element {
    ir::Term array, index, value;
  };

  /// With `defers_reads`, a read behind many writes is a new variable until an assignment gets it wrong.
  /// Members throw Stopped when `stopper` does.
  Arrays(ir::Terms& terms, bool defers_reads, Stopper stopper = Stopper{})
      : terms_(&terms), defers_reads_(defers_reads), stopper_(std::move(stopper)) {}

  /// The bit-vector without arrays in it. Its meaning rests on the axioms.
  ir::Term lower(ir::Term term);
  /// The axioms that have been found necessary since the last call.
  [[nodiscard]] std::vector<ir::Term> take_axioms() { return std::exchange(axioms_, {}); }

  /// Adds every axiom, for a solver that is asked only once. Reads must not have been deferred.
  void add_all_axioms();
  /// Whether arrays exist that go with the solver's assignment. If not, adds axioms that the assignment breaks.
  bool accepts(Solver& solver);
  /// After `accepts`: a free array's value.
  ir::Term value(ir::Term array);

  [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }

 private:
  struct Equality {
    ir::Term holds, left, right;
  };
  /// The equalities between arrays that have one width of index.
  struct Family {
    ir::Term unwritten;
    std::vector<ir::Term> written;
    std::vector<Equality> equalities;
    /// There are so many writes that no index need be left, so `written` lists every constant.
    bool is_crowded = false;
  };
  struct Contents {
    ir::Term rest;
    std::map<ir::Term, ir::Term> elements;
  };
  class Assignment;

  ir::Term lower_node(ir::Term term);
  ir::Term lower_read(ir::Term read);
  ir::Term lower_equality(ir::Term left, ir::Term right);
  void add_written_index(Family& family, ir::Term index);
  ir::Term fresh(ir::Width width, ir::Word greatest = ~ir::Word{0});
  ir::Term fresh_like(ir::Term term);
  [[nodiscard]] ir::Term lowered(ir::Term term) const { return lowered_[term.id]; }

  /// The element of an array, whose parts have been lowered, at a lowered index.
  ir::Term select(ir::Term array, ir::Term index);
  [[nodiscard]] std::vector<ir::Term> indexes_that_matter(ir::Width width) const;
  void add_implication(ir::Term premise, ir::Term a, ir::Term b);
  void add_congruence(const Element& a, const Element& b);
  void add_agreement(const Equality& equality, ir::Term index);

  void check_elements(Assignment& assignment);
  void check_deferred_reads(Assignment& assignment);
  void check_equalities(Assignment& assignment);
  ir::Term look_up(Assignment& assignment, ir::Term array, ir::Term index, ir::Term wish = {});

  ir::Terms* terms_;
  bool defers_reads_;
  Stopper stopper_;
  /// By id. An array stands for itself, once its parts have been lowered.
  std::vector<ir::Term> lowered_;
  tsl::robin_map<ir::Term, std::uint32_t> depths_;
  tsl::robin_map<std::uint64_t, ir::Term> selections_;
  std::vector<Element> elements_;
  std::vector<Element> deferred_;
  std::map<ir::Width, Family> families_;
  tsl::robin_map<ir::Term, bool> is_compared_;
  std::vector<ir::Term> axioms_;
  std::map<ir::Term, Contents> contents_;
};

}  // namespace brainscan::solvers

#pragma once

#include <random>

#include "checkers/engines/symbolic/leaves.hpp"

namespace brainscan::checkers {

/// One choice of values for all leaves, those yet to come included, under which terms can be evaluated. It satisfies
/// the facts of `Leaves`.
class Model {
 public:
  /// What a leaf gets that was not given a value.
  enum class Rest : std::uint8_t {
    nothing,  ///< Zero, and the input ends.
    repeat,   ///< The byte before, so that a loop over the input is likely to go on.
    random,
  };

  Model(ir::Terms& terms, Leaves& leaves, Rest rest) : terms_(&terms), leaves_(&leaves), rest_(rest) {}

  /// Before any evaluation. `value` is a constant, or a constant array.
  void give(ir::Term leaf, ir::Term value);
  void give_element(ir::Term array_leaf, ir::Term index, ir::Term element);

  ir::Term value_of_leaf(ir::Term leaf);
  /// Quick, and remembers its results. Nothing for a term with parts wider than a word, or with most array operators.
  std::optional<ir::Word> try_evaluate(ir::Term root);
  /// Any term of up to 64 bits.
  ir::Word evaluate(ir::Term root);

  /// The first `reads` positions without those that are `skipped`, and the free values of the first `frames` havocs.
  Witness to_witness(std::size_t reads, ir::Step frames, const std::vector<bool>& skipped = {});

 private:
  enum class Status : std::uint8_t { pending, known, opaque };

  ir::Term invent(const Leaves::Leaf& leaf);
  void evaluate_node(ir::Term term);

  ir::Terms* terms_;
  Leaves* leaves_;
  Rest rest_;
  std::minstd_rand random_;
  std::vector<ir::Term> leaf_values_;
  std::size_t settled_leaves_ = 0;
  ir::Word last_byte_ = 1;
  bool has_ended_ = false;
  std::vector<ir::Word> words_;
  std::vector<Status> statuses_;
};

}  // namespace brainscan::checkers

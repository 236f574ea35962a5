#pragma once

#include "checkers/proofs/relation/transition_relation.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {

/// Follows a relation round by round, in the relation's own arena. With constants for free values, it simulates.
class Unroller {
 public:
  enum class Start : std::uint8_t { initially, anywhere };
  /// What stands for an input in a round, or in round 0 for a state that may start with any value.
  using FreeValue = std::function<ir::Term(std::size_t round, ir::Term leaf)>;

  /// `states` are all that the terms asked for depend on.
  Unroller(TransitionRelation& relation, std::vector<TransitionRelation::State> states, Start start,
           FreeValue free_value);
  Unroller(const Unroller&) = delete;
  Unroller& operator=(const Unroller&) = delete;

  [[nodiscard]] std::size_t round() const { return round_; }
  /// A term of the relation, in the present round.
  ir::Term operator()(ir::Term term) { return present_(term); }
  void advance();

 private:
  [[nodiscard]] ir::Substitution without_states();

  ir::Terms* terms_;
  std::vector<TransitionRelation::State> states_;
  FreeValue free_value_;
  std::size_t round_ = 0;
  ir::Substitution present_;
};

}  // namespace brainscan::checkers

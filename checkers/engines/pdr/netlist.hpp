#pragma once

#include "checkers/proofs/relation/transition_relation.hpp"
#include "solvers/gates/blaster.hpp"

namespace brainscan::checkers {

using solvers::Bus;
using solvers::Wire;

/// A set of states, as the latches' wires that hold in it, ascending.
using Cube = Bus;

/// One round of a relation without arrays, as gates. A latch is an input of the circuit that is a bit of a state.
class Netlist {
 public:
  /// The relation must outlive it. Throws solvers::Stopped.
  Netlist(TransitionRelation& relation, const std::function<bool()>& should_stop);
  Netlist(const Netlist&) = delete;
  Netlist& operator=(const Netlist&) = delete;

  solvers::Circuit circuit;
  /// The relation's constraint and invariant, and the initial values that are not constant.
  Wire constraint;
  Bus failures;  ///< One for each goal.
  Bus latches;
  Cube initial;

  /// The value that a latch's wire has in the next round.
  [[nodiscard]] Wire next(Wire latch) const { return next_[latch.gate()].negated_if(latch.is_negated()); }
  [[nodiscard]] bool is_false_initially(Wire latch) const { return is_false_initially_[latch.code]; }
  [[nodiscard]] bool excludes_initial_states(const Cube& cube) const;

  /// Computes every gate from the values of latches and inputs.
  void simulate(const std::function<bool(Wire)>& value_of);
  /// These four speak of the last simulation.
  [[nodiscard]] bool value(Wire wire) const { return (values_[wire.gate()] != 0) != wire.is_negated(); }
  /// The inputs, apart from latches, that were true.
  [[nodiscard]] Bus true_inputs() const;
  /// Few latches whose values, with the same inputs, are enough to make the constraint and all `wires` hold.
  [[nodiscard]] Cube justify(Bus wires);
  /// The constant value of each state and input of the relation.
  [[nodiscard]] std::map<ir::Term, ir::Term> leaf_values() const;

  /// That the relation's state is in none of the cubes, which hold no initial state. `is_initial` is the
  /// relation's initial condition.
  [[nodiscard]] ir::Term outside(const std::vector<Cube>& cubes, ir::Term is_initial) const;

 private:
  void add_state(const TransitionRelation::State& state, solvers::Blaster& blaster);
  void add_latch(Wire latch, Wire next);
  /// The operands that decide a gate's value at the least cost. Those not needed are `low`.
  [[nodiscard]] std::array<Wire, 3> reasons(const solvers::Gate& gate) const;

  ir::Terms* terms_;
  /// By a latch's gate: the state, or the element of an array, of which it is a bit, and which bit.
  std::map<std::uint32_t, std::pair<ir::Term, ir::Width>> bits_;
  std::map<ir::Term, Bus> leaves_;
  Wire is_first_round_;
  Bus next_;
  std::vector<bool> is_latch_;
  std::vector<bool> is_false_initially_;
  std::vector<std::uint8_t> values_;
  /// Roughly how many latches it takes to justify each gate's value.
  std::vector<float> costs_;
};

}  // namespace brainscan::checkers

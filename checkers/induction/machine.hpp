#pragma once

#include <functional>
#include <map>
#include <stdexcept>

#include "checkers/result.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::checkers::induction {

/// A system without control flow: in each round, all states take their next values at once. A round is a hardware
/// model's step, or a program's way from one loop head to the next. Every leaf that is not a state is an input, which
/// takes any value in each round. A plain value.
struct Machine {
  struct State {
    ir::Term term;
    /// Without one, the state starts with any value. It speaks only of states that have none.
    ir::Term initial;
    ir::Term next;
    /// For a program: the one phase in which the state matters, the program's value that it stands for there, and
    /// what other engines know of it there.
    std::size_t phase = 0;
    ir::Term meaning;
    ir::Term known = ir::Terms::yes;
  };

  struct Goal {
    /// `no_id` for "the program jumps where the machine does not follow". No other goal is proved before that one.
    ir::CheckId check = ir::no_id;
    ir::Term failure;
  };

  /// Something that a witness records in a round in which it `happens`.
  struct Draw {
    enum class Kind : std::uint8_t { byte, initial_value, havoc, result_of_havoc };

    Kind kind = Kind::byte;
    ir::Term happens = ir::Terms::yes;
    ir::Term value;
    ir::VariableId variable = ir::no_id;
  };

  ir::Terms terms;
  std::vector<State> states;
  /// Only runs count in which this holds in every round, the failing one included.
  ir::Term constraint = ir::Terms::yes;
  /// Holds in every round of every run.
  ir::Term invariant = ir::Terms::yes;
  std::vector<Goal> goals;
  /// For a program: the first state says where it is. Phase 0 is the start, and phase `phases` is after the end.
  std::size_t phases = 0;
  std::vector<Draw> draws;  ///< In the order in which they happen.
  ir::Term most_steps;      ///< At least as many steps as the round takes.

  /// Whether it is a hardware model, whose rounds are its steps.
  [[nodiscard]] bool is_model() const { return phases == 0; }
  /// A new leaf.
  ir::Term fresh(ir::Sort sort, ir::Word greatest = ~ir::Word{0});
  /// A new leaf with the sort and the promise of another.
  ir::Term fresh_like(ir::Term leaf);
  ir::Term zero(ir::Sort sort);
  /// Replaces the `roots`, and the states' initial and next values.
  void rewrite(const std::function<ir::Term(ir::Term)>& replace);
  /// The failures, the constraint and the invariant.
  [[nodiscard]] std::vector<ir::Term> roots() const;
  /// The cone of influence: the states that these terms depend on, in any number of rounds.
  [[nodiscard]] std::vector<State> states_behind(std::vector<ir::Term> pending) const;
  /// Every term that a round evaluates for the `roots`, operands first.
  [[nodiscard]] std::vector<ir::Term> terms_of_round() const;
};

/// For each round, the constant values of inputs, and in round 0 those of states without an initial value. Zero if
/// missing.
using Run = std::vector<std::map<ir::Term, ir::Term>>;

/// Says why induction cannot go on.
class OutOfReach : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Each variable's initial value, in terms of the variables that have none. `terms` is a copy of the system's.
[[nodiscard]] std::vector<ir::Term> initial_values(const ir::System& system, ir::Terms& terms);

/// None unless the system is one location that leads to itself, with its assumptions before its checks.
[[nodiscard]] std::optional<Machine> machine_of_model(const ir::System& system);

/// Throws OutOfReach, and solvers::Stopped once `should_stop` holds.
[[nodiscard]] Machine machine_of_program(const ir::Program& program, const std::vector<Invariant>& invariants,
                                         const std::function<bool()>& should_stop);

}  // namespace brainscan::checkers::induction

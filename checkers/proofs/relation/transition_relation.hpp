#pragma once

#include <functional>
#include <map>

#include "checkers/proofs/relation/valuation.hpp"
#include "ir/system.hpp"

namespace brainscan::checkers {

/// A location within one chain of calls.
struct Point {
  std::vector<ir::LocationId> calls;  ///< Their locations, outermost first.
  ir::LocationId location = ir::no_id;
  /// The entry of the innermost recursive procedure under way. `calls` then has only those made since.
  ir::LocationId within = ir::no_id;
  bool is_return = false;  ///< That procedure has returned. `location` is its entry, and no round starts here.

  friend auto operator<=>(const Point&, const Point&) = default;
};

/// A variable of the system, or one element of it. The number after the last variable's is "the input has ended".
struct Slot {
  std::size_t variable = 0;
  std::optional<ir::Word> cell;
  bool is_at_entry = false;  ///< Not its present value, but the one that it had when `Point::within` was entered.

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// A system without control flow: in each round, all states take their next values at once. A round is a hardware
/// model's step, or a program's way from one cut point to the next (large-block encoding: Beyer et al., 2009). Every
/// leaf that is not a state is an input, which takes any value in each round. A plain value.
struct TransitionRelation {
  struct State {
    ir::Term term;
    /// Without one, the state starts with any value. It speaks only of states that have none.
    ir::Term initial;
    ir::Term next;
    /// For a program, a state matters at one cut point only. There `slot` has the value `meaning`, which is
    /// `term + offset`.
    std::size_t cut_point = 0;
    Slot slot;
    ir::Term meaning;
    ir::Word offset = 0;
  };

  struct Goal {
    /// `no_id` for "the program jumps where the relation does not follow". No other goal is proved before that one.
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
    bool is_choice = false;  ///< See `ir::Effect::is_choice`.
    /// If it happens and this holds, the finite input has become shorter. If this does not, it is as at the input's
    /// end.
    ir::Term uses_input = ir::Terms::no;
  };

  /// A call of a recursive procedure. A run either descends into it, never to come back, or steps over it and gets any
  /// results. So the relation has more runs than the program. What holds at the procedure's return is its summary.
  struct Call {
    /// A state of the return, and its value for this call.
    using Bindings = std::vector<std::pair<ir::Term, ir::Term>>;

    std::size_t source = 0;  ///< The cut point in whose rounds it is made.
    std::size_t exit = 0;    ///< The cut point of the return.
    ir::Term descends;       ///< An input.
    ir::Term happens;        ///< The round steps over it.
    Bindings arguments;
    Bindings results;  ///< Inputs.

    /// Both.
    [[nodiscard]] std::map<ir::Term, ir::Term> values() const;
  };

  ir::Terms terms;  ///< It began as a copy of the system's.
  std::vector<State> states;
  /// Only runs count in which this holds in every round, the failing one included.
  ir::Term constraint = ir::Terms::yes;
  /// Has been proved to hold in every round of every run.
  ir::Term invariant = ir::Terms::yes;
  std::vector<Goal> goals;
  /// For a program: its entry, and then the loop heads. The first state is the index of the one at which a round
  /// starts, or their number once the run has ended. A hardware model has none.
  std::vector<Point> cut_points;
  /// For each cut point, what the variables are there: constants, and the meanings of its states.
  std::vector<Valuation> values;
  std::vector<Call> calls;  ///< Those of one round are in their order.
  std::vector<Draw> draws;  ///< In the order in which they happen.
  ir::Term most_steps;      ///< At least as many steps as the round takes.

  /// A new leaf.
  ir::Term fresh(ir::Sort sort, ir::Word greatest = ~ir::Word{0});
  /// A new leaf with the sort and the promise of another.
  ir::Term fresh_like(ir::Term leaf);
  ir::Term zero(ir::Sort sort);
  /// That each of `some` states has its initial value.
  ir::Term are_initial(const std::vector<State>& some);
  /// That the calls which a round steps over return as `claim`, a condition on the states, says of their returns. A
  /// proof by induction may assume this of its own claim, as those calls have ended earlier.
  ir::Term summaries(ir::Term claim);
  /// Lets each round take a proved invariant for granted, and its summaries.
  void assume(ir::Term proved);
  /// The cut points whose rounds rest on a claim about this one: itself, and those whose calls return here.
  [[nodiscard]] std::vector<std::size_t> dependents_of(std::size_t cut_point) const;
  /// Replaces the `roots`, and the states' initial and next values.
  void rewrite(const std::function<ir::Term(ir::Term)>& replace);
  /// The failures, the constraint, the invariant, and the conditions and arguments of calls.
  [[nodiscard]] std::vector<ir::Term> roots() const;
  /// The cone of influence: the states that these terms depend on, in any number of rounds.
  [[nodiscard]] std::vector<State> states_behind(std::vector<ir::Term> pending) const;
  /// Every term that a round evaluates for the `roots`, operands first.
  [[nodiscard]] std::vector<ir::Term> terms_of_round() const;
};

/// For each round, the constant values of inputs, and in round 0 those of states without an initial value. Zero if
/// missing.
using Counterexample = std::vector<std::map<ir::Term, ir::Term>>;

/// Each variable's initial value, in terms of the variables that have none. `terms` is a copy of the system's.
[[nodiscard]] std::vector<ir::Term> initial_values(const ir::System& system, ir::Terms& terms);

/// For a system of which `ir::is_hardware_model` holds. See of_program.hpp for all others.
[[nodiscard]] TransitionRelation relation_of_hardware(const ir::System& system);

}  // namespace brainscan::checkers

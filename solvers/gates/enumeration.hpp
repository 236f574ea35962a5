#pragma once

#include <optional>

#include "solvers/gates/circuit.hpp"
#include "solvers/solver.hpp"

namespace brainscan::solvers {

/// Tries every assignment to the inputs of a query, 512 at a time. With few inputs that beats any search, and it is
/// indifferent to multipliers and parities, at which clause learning is worst.
///
/// Inputs are assigned in stages, and each part of the query sifts the assignments as soon as its inputs have values.
/// The lowest bits of a product thus rule out most factors before their upper bits are ever tried.
class Enumeration {
 public:
  /// For the query that all `goals` and `facts` hold, of which the goals decide the order of the inputs. None if there
  /// are too many inputs, or none at all.
  [[nodiscard]] static std::optional<Enumeration> plan(Circuit& circuit, const Bus& goals, const Bus& facts);

  /// A guess at the number of gate evaluations in all. Each takes a nanosecond or two.
  [[nodiscard]] double expected_work() const { return expected_work_; }
  [[nodiscard]] std::size_t gates() const { return gates_.size(); }

  /// Goes on for about so many gate evaluations. Throws Stopped.
  Answer run(std::uint64_t work);
  /// After `satisfiable`: the inputs that are true, ascending.
  [[nodiscard]] std::vector<std::uint32_t> true_inputs() const;

  /// One bit for each of the assignments that are tried at once.
  struct alignas(64) Patterns {
    std::array<std::uint64_t, 8> words;
  };

 private:
  /// One bit for each of `inputs_`: a set of them, or an assignment to them.
  using Mask = std::uint64_t;

  struct Stage {
    Mask inputs = 0;                   ///< Those that get their values here.
    Bus conditions;                    ///< What the assignments must satisfy to go on.
    std::vector<std::uint32_t> gates;  ///< All that the conditions depend on.
    std::vector<Mask> waiting;         ///< Assignments that have passed the stages before.
  };

  Enumeration(Circuit& circuit, const std::vector<std::uint32_t>& cone, Bus goals, Bus facts);

  [[nodiscard]] Bus conjuncts(Bus wires) const;
  void schedule(Bus goals, Bus facts, const std::vector<Mask>& supports);
  void add_stage(Mask inputs, Bus conditions);
  /// The stage to work on next, or null if no assignment is left.
  Stage* next_stage();
  /// Extends up to 64 waiting assignments in every way. Gives the work done.
  std::uint64_t sift(Stage& stage);
  void load(std::span<const Mask> assignments);

  Circuit* circuit_;
  /// A copy of the query's cone, in which gates are numbered by their places. The inputs come first, from 1 on.
  std::vector<Gate> gates_;
  std::vector<std::uint32_t> inputs_;  ///< Their numbers in the circuit.
  std::vector<Patterns> values_;
  /// The last one only collects the solutions.
  std::vector<Stage> stages_;
  double expected_work_ = 0;
  double expected_assignments_ = 1;
};

}  // namespace brainscan::solvers

#pragma once

#include <optional>

#include "solvers/gates/circuit.hpp"
#include "solvers/solver.hpp"

namespace brainscan::solvers {

/// Tries every assignment to the inputs of a query, 512 at a time. With few inputs that beats any search, and it is
/// indifferent to multipliers and parities, at which clause learning is worst.
class Enumeration {
 public:
  /// None if the query, that all `goals` hold, has too many inputs. No goal may be a constant.
  [[nodiscard]] static std::optional<Enumeration> plan(Circuit& circuit, std::span<const Wire> goals);

  /// How many gate evaluations are left, at most. Each takes a nanosecond or two.
  [[nodiscard]] std::uint64_t work_left() const { return (rounds_ - round_) * work_per_round_; }
  [[nodiscard]] std::size_t gates() const { return steps_.size(); }

  /// Goes on for about so many gate evaluations. Throws Stopped.
  Answer run(std::uint64_t work);
  /// After `satisfiable`: the inputs that are true, ascending.
  [[nodiscard]] const std::vector<std::uint32_t>& true_inputs() const { return true_inputs_; }

  /// One bit for each of the assignments of a round.
  struct alignas(64) Patterns {
    std::array<std::uint64_t, 8> words;
  };
  /// A gate whose wires, like its output, name slots of `values_`.
  struct Step {
    Gate gate;
    std::uint32_t slot = 0;
  };

 private:
  Enumeration(Circuit& circuit, const std::vector<std::uint32_t>& cone, std::span<const Wire> goals);

  void schedule(std::vector<Step> steps);
  [[nodiscard]] bool has_found_assignment();

  Circuit* circuit_;
  /// Input i has slot i + 1. The first few vary within a round, and the others are the bits of the round's number.
  std::vector<std::uint32_t> inputs_;
  std::vector<Step> steps_;
  /// For each bit of the round's number, the first step that depends on it or on a lower one.
  std::vector<std::size_t> first_step_;
  Bus goals_;
  std::vector<Patterns> values_;
  std::uint64_t round_ = 0;
  std::uint64_t rounds_ = 1;
  std::uint64_t work_per_round_ = 1;
  std::vector<std::uint32_t> true_inputs_;
};

}  // namespace brainscan::solvers

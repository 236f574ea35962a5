#pragma once

#include "solvers/gates/encoder.hpp"
#include "solvers/solver.hpp"

namespace brainscan::solvers {

/// Incremental CaDiCaL on the wires of a circuit. It only ever sees the gates that its clauses and queries depend on.
/// Members that take wires throw Stopped once the circuit's `should_stop` holds.
class Sat {
 public:
  enum class Workload : std::uint8_t { hard_queries, many_easy_queries };

  /// The circuit must outlive the solver, and may grow.
  Sat(Circuit& circuit, std::function<bool()> should_stop, Workload workload = Workload::hard_queries);
  Sat(const Sat&) = delete;
  Sat& operator=(const Sat&) = delete;
  ~Sat();

  /// From now on, one of `wires` holds.
  void require_any(std::span<const Wire> wires) { encoder_.require_any(wires); }
  void require(Wire wire) { require_any({&wire, 1}); }
  /// Gives the wire a variable, so that `value` knows it, and keeps that from being eliminated.
  void keep(Wire wire);

  /// Whether all `assumptions` can hold, and with them one of `alternatives` if there are any.
  Answer solve(std::span<const Wire> assumptions, std::optional<std::uint64_t> conflicts = {},
               std::span<const Wire> alternatives = {});

  /// Whether the wire has a variable. Of the inputs, those have one that an assumption or a clause depends on.
  [[nodiscard]] bool knows(Wire wire) const { return encoder_.known_literal(wire) != 0; }
  /// Directly after `satisfiable`. A gate without a variable counts as false.
  [[nodiscard]] bool value(Wire wire) const;
  /// Directly after `unsatisfiable`: whether the refutation used this assumption.
  [[nodiscard]] bool was_needed(Wire assumption) const;

  [[nodiscard]] const Encoder& encoder() const { return encoder_; }

 private:
  struct Engine;

  std::unique_ptr<Engine> engine_;
  Encoder encoder_;
};

}  // namespace brainscan::solvers

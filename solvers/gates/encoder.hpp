#pragma once

#include <initializer_list>

#include "solvers/gates/circuit.hpp"

namespace brainscan::solvers {

/// Tseitin's encoding: a variable for a gate, and clauses that tie it to the gate's inputs. A gate is encoded when a
/// wire that depends on it is first asked for.
class Encoder {
 public:
  /// Takes a clause as DIMACS literals.
  using Sink = std::function<void(std::span<const int>)>;

  /// The circuit must outlive the encoder, and may grow.
  Encoder(Circuit& circuit, Sink sink) : circuit_(&circuit), sink_(std::move(sink)) {}

  /// Encodes what `wire` depends on. Throws Stopped.
  int literal(Wire wire);
  /// The wire's literal, or 0 if it has none yet.
  [[nodiscard]] int known_literal(Wire wire) const {
    const int variable = wire.gate() < variable_of_.size() ? variable_of_[wire.gate()] : 0;
    return wire.is_negated() ? -variable : variable;
  }
  /// Adds the clause that one of `wires` holds.
  void require_any(std::span<const Wire> wires);

  [[nodiscard]] int variables() const { return variables_; }
  [[nodiscard]] std::uint64_t clauses() const { return clauses_; }

 private:
  void collect_operands(std::uint32_t gate);
  void define(std::uint32_t gate);
  void define_conjunction(int out);
  void define_parity(int out);
  void emit(std::span<const int> clause);
  void emit(std::initializer_list<int> clause) { emit(std::span{clause.begin(), clause.size()}); }

  Circuit* circuit_;
  Sink sink_;
  std::vector<int> variable_of_;
  int variables_ = 0;
  std::uint64_t clauses_ = 0;
  Bus operands_;
  std::vector<int> literals_;
};

}  // namespace brainscan::solvers

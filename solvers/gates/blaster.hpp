#pragma once

#include "ir/terms.hpp"
#include "solvers/gates/circuit.hpp"

namespace brainscan::solvers {

/// Turns terms without arrays into gates, each term once. Bits that a term's bounds settle get no gates.
///
/// A variable's promise is built into its wires, so every assignment to the circuit's inputs stands for values that
/// keep the promises, and all such values occur.
class Blaster {
 public:
  /// Both must outlive the blaster. The arena may grow.
  Blaster(const ir::Terms& terms, Circuit& circuit) : terms_(&terms), circuit_(&circuit) {}

  Bus bus(ir::Term term);
  /// For a truth value.
  Wire wire(ir::Term term);
  [[nodiscard]] bool has_seen(ir::Term term) const { return term.id < places_.size() && places_[term.id].length != 0; }

 private:
  /// Part of `wires_`. The last wire stands for all higher bits too, which keeps small numbers in wide words small.
  struct Place {
    std::size_t start = 0;
    ir::Width length = 0;
  };

  void blast_cone(ir::Term root);
  void blast(ir::Term term);
  Bus variable(ir::Term term);
  /// At least the lowest `width` bits.
  Bus operation(const ir::Node& node, ir::Width width);
  /// For an equation that algebra reduces to its conditions.
  std::optional<Wire> equality_by_algebra(ir::Term a, ir::Term b);
  /// The bits of a term that has been seen, from `first` on.
  [[nodiscard]] Bus bits(ir::Term term, ir::Width width, ir::Width first = 0) const;

  const ir::Terms* terms_;
  Circuit* circuit_;
  std::vector<Place> places_;
  Bus wires_;
};

}  // namespace brainscan::solvers

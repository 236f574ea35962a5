#include "solvers/gates/encoder.hpp"

#include <bit>

namespace brainscan::solvers {

using Kind = Gate::Kind;

int Encoder::literal(Wire wire) {
  if (const int known = known_literal(wire); known != 0) return known;
  variable_of_.resize(circuit_->size());
  std::vector<std::uint32_t> stack{wire.gate()};
  while (!stack.empty()) {
    const std::uint32_t gate = stack.back();
    if (variable_of_[gate] == 0) {
      const std::size_t height = stack.size();
      collect_operands(gate);
      for (const Wire operand : operands_) {
        if (known_literal(operand) == 0) stack.push_back(operand.gate());
      }
      if (stack.size() > height) continue;
      circuit_->poll(4);
      define(gate);
    }
    stack.pop_back();
  }
  return known_literal(wire);
}

void Encoder::require_any(std::span<const Wire> wires) {
  std::vector<int> clause;
  for (const Wire wire : wires) {
    if (wire == high) return;
    if (wire != low) clause.push_back(literal(wire));
  }
  emit(clause);
}

/// A tree of conjunctions whose inner gates nothing else reads counts as one wide gate, which saves their variables.
void Encoder::collect_operands(std::uint32_t gate) {
  const Gate& root = (*circuit_)[gate];
  operands_.clear();
  for (const Wire wire : root.in) {
    if (wire != low) operands_.push_back(wire);
  }
  if (root.kind != Kind::conjunction) return;
  for (std::size_t at = 0; at < operands_.size();) {
    const Wire wire = operands_[at];
    const Gate& inner = (*circuit_)[wire.gate()];
    if (inner.kind != Kind::conjunction || wire.is_negated() || circuit_->is_shared(wire.gate()) ||
        known_literal(wire) != 0) {
      ++at;
    } else {
      operands_[at] = inner.in[0];
      operands_.push_back(inner.in[1]);
    }
  }
}

void Encoder::define(std::uint32_t gate) {
  const int out = variable_of_[gate] = ++variables_;
  literals_.clear();
  for (const Wire operand : operands_) literals_.push_back(known_literal(operand));
  const std::vector<int>& in = literals_;
  switch ((*circuit_)[gate].kind) {
    case Kind::input: break;
    case Kind::constant: emit({-out}); break;
    case Kind::conjunction: define_conjunction(out); break;
    case Kind::parity: define_parity(out); break;
    case Kind::choice:
      for (const int sign : {1, -1}) {
        emit({-in[0], -sign * in[1], sign * out});
        emit({in[0], -sign * in[2], sign * out});
      }
      break;
    case Kind::majority:
      for (const int sign : {1, -1}) {
        for (std::size_t at = 0; at < 3; ++at) emit({-sign * in[at], -sign * in[(at + 1) % 3], sign * out});
      }
      break;
  }
}

void Encoder::define_conjunction(int out) {
  for (int& literal : literals_) {
    emit({-out, literal});
    literal = -literal;
  }
  literals_.push_back(out);
  emit(literals_);
}

/// One clause for each row of the truth table.
void Encoder::define_parity(int out) {
  const std::size_t count = literals_.size();
  std::array<int, 4> clause{};
  for (unsigned row = 0; row < 1U << count; ++row) {
    for (std::size_t at = 0; at < count; ++at) clause[at] = ((row >> at) & 1U) != 0 ? -literals_[at] : literals_[at];
    clause[count] = std::popcount(row) % 2 == 1 ? out : -out;
    emit(std::span{clause}.first(count + 1));
  }
}

void Encoder::emit(std::span<const int> clause) {
  ++clauses_;
  sink_(clause);
}

}  // namespace brainscan::solvers

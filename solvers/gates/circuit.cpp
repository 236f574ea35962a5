#include "solvers/gates/circuit.hpp"

#include <algorithm>
#include <new>

namespace brainscan::solvers {
namespace {

using Kind = Gate::Kind;

/// Leaves room for the sign, both in a wire and in a SAT solver's literal.
constexpr std::size_t most_gates = std::size_t{1} << 30U;

void sort_descending(Wire& a, Wire& b, Wire& c) {
  if (a < b) std::swap(a, b);
  if (b < c) std::swap(b, c);
  if (a < b) std::swap(a, b);
}

}  // namespace

std::size_t Circuit::Hash::operator()(const Gate& gate) const noexcept {
  const std::uint64_t first = (std::uint64_t{gate.in[0].code} << 32U) | gate.in[1].code;
  const std::uint64_t second = (std::uint64_t{gate.in[2].code} << 3U) | static_cast<std::uint8_t>(gate.kind);
  const std::uint64_t mixed = first * 0x9E3779B97F4A7C15U + second * 0xC2B2AE3D27D4EB4FU;
  return mixed ^ (mixed >> 32U);
}

Circuit::Circuit(std::function<bool()> should_stop)
    : gates_(1), readers_(1), followers_(1), stopper_(std::move(should_stop)) {}

Wire Circuit::append(const Gate& gate) {
  if (gates_.size() == most_gates) throw std::bad_alloc();
  gates_.push_back(gate);
  readers_.push_back(0);
  followers_.emplace_back();
  for (const Wire wire : gate.in) {
    if (readers_[wire.gate()] < 2) ++readers_[wire.gate()];
  }
  return Wire::of_gate(size() - 1);
}

Wire Circuit::intern(const Gate& gate) {
  poll();
  for (std::uint32_t& follower : followers_[std::ranges::max(gate.in).gate()]) {
    if (follower == 0) {
      follower = size();
      return append(gate);
    }
    if (gates_[follower] == gate) return Wire::of_gate(follower);
  }
  const auto [entry, is_new] = known_.try_emplace(gate, Wire::of_gate(size()));
  return is_new ? append(gate) : entry->second;
}

Wire Circuit::input() {
  poll();
  return append({Kind::input});
}

Wire Circuit::both(Wire a, Wire b) {
  if (a < b) std::swap(a, b);
  if (b == low || a == ~b) return low;
  if (b == high || a == b) return a;
  // Look one level down, with rules that never add a gate (Brummayer and Biere, 2006).
  if (const Gate& inner = gates_[a.gate()]; inner.kind == Kind::conjunction) {
    if (inner.in[0] == ~b || inner.in[1] == ~b) return a.is_negated() ? b : low;
    if (!a.is_negated() && (inner.in[0] == b || inner.in[1] == b)) return a;
  }
  return intern({Kind::conjunction, {a, b}});
}

Wire Circuit::parity(Wire a, Wire b, Wire c) {
  const bool negate = (a.is_negated() != b.is_negated()) != c.is_negated();
  a = a.plain();
  b = b.plain();
  c = c.plain();
  sort_descending(a, b, c);
  if (a == b) return c.negated_if(negate);
  if (b == c) return a.negated_if(negate);
  return intern({Kind::parity, {a, b, c}}).negated_if(negate);
}

Wire Circuit::choose(Wire condition, Wire then, Wire otherwise) {
  if (condition.is_negated()) {
    condition = ~condition;
    std::swap(then, otherwise);
  }
  if (condition == low || then == otherwise) return otherwise;
  if (then == high || then == condition) return either(condition, otherwise);
  if (then == low || then == ~condition) return both(~condition, otherwise);
  if (otherwise == low || otherwise == condition) return both(condition, then);
  if (otherwise == high || otherwise == ~condition) return either(~condition, then);
  if (then == ~otherwise) return parity(condition, otherwise);
  const bool negate = then.is_negated();
  return intern({Kind::choice, {condition, then.plain(), otherwise.negated_if(negate)}}).negated_if(negate);
}

Wire Circuit::majority(Wire a, Wire b, Wire c) {
  sort_descending(a, b, c);
  if (a == b || b == ~c) return a;
  if (b == c || a == ~b) return c;
  if (c.is_constant()) return c == high ? either(a, b) : both(a, b);
  const bool negate = a.is_negated();
  b = b.negated_if(negate);
  c = c.negated_if(negate);
  // The carry through a sign extension stays the same from its second bit on.
  if (const Gate& inner = gates_[a.gate()]; inner.kind == Kind::majority) {
    if (std::ranges::count(inner.in, b) + std::ranges::count(inner.in, c) == 2) return a;
  }
  return intern({Kind::majority, {a.plain(), b, c}}).negated_if(negate);
}

Wire Circuit::all(Bus wires) {
  wires.erase(std::unique(wires.begin(), wires.end()), wires.end());
  if (wires.empty()) return high;
  if (std::ranges::find(wires, low) != wires.end()) return low;
  // As a balanced tree, the tests of one number against many constants share most of their gates.
  for (std::size_t stride = 1; stride < wires.size(); stride *= 2) {
    for (std::size_t at = 0; at + stride < wires.size(); at += 2 * stride) {
      wires[at] = both(wires[at], wires[at + stride]);
    }
  }
  return wires.front();
}

Wire Circuit::any(Bus wires) {
  for (Wire& wire : wires) wire = ~wire;
  return ~all(std::move(wires));
}

Wire Circuit::make(Kind kind, Wire a, Wire b, Wire c) {
  switch (kind) {
    case Kind::conjunction: return both(a, b);
    case Kind::parity: return parity(a, b, c);
    case Kind::choice: return choose(a, b, c);
    default: return majority(a, b, c);
  }
}

std::vector<std::uint32_t> Circuit::cone(std::span<const Wire> roots, std::size_t most_inputs, std::size_t most_found) {
  is_in_cone_.resize(gates_.size());
  std::vector<std::uint32_t> found;
  std::size_t inputs = 0;
  const auto visit = [&](Wire wire) {
    if (wire.is_constant() || is_in_cone_[wire.gate()]) return;
    is_in_cone_[wire.gate()] = true;
    found.push_back(wire.gate());
    if (gates_[wire.gate()].kind == Kind::input) ++inputs;
  };
  std::ranges::for_each(roots, visit);
  const auto is_too_large = [&] { return inputs > most_inputs || found.size() > most_found; };
  for (std::size_t at = 0; at < found.size() && !is_too_large(); ++at) {
    std::ranges::for_each(gates_[found[at]].in, visit);
  }
  for (const std::uint32_t gate : found) is_in_cone_[gate] = false;
  if (is_too_large()) return {};
  std::ranges::sort(found);
  return found;
}

}  // namespace brainscan::solvers

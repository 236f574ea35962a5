#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solvers/stopper.hpp"

namespace brainscan::solvers {

/// The output of a gate, or its negation. The default is constantly false.
struct Wire {
  std::uint32_t code = 0;

  [[nodiscard]] static constexpr Wire of_gate(std::uint32_t gate) { return {gate * 2}; }
  [[nodiscard]] constexpr std::uint32_t gate() const { return code / 2; }
  [[nodiscard]] constexpr bool is_negated() const { return (code & 1U) != 0; }
  [[nodiscard]] constexpr bool is_constant() const { return code < 2; }
  [[nodiscard]] constexpr Wire negated_if(bool negate) const { return {code ^ (negate ? 1U : 0U)}; }
  [[nodiscard]] constexpr Wire plain() const { return of_gate(gate()); }
  constexpr Wire operator~() const { return negated_if(true); }
  friend auto operator<=>(Wire, Wire) = default;
};

inline constexpr Wire low{0};
inline constexpr Wire high{1};

/// A number, with the least significant bit first.
using Bus = std::vector<Wire>;

struct Gate {
  enum class Kind : std::uint8_t { constant, input, conjunction, parity, choice, majority };

  Kind kind = Kind::constant;
  /// Those that a gate lacks are `low`, and come last. A choice has (condition, then, else).
  std::array<Wire, 3> in;

  friend bool operator==(const Gate&, const Gate&) = default;
};

/// Gates with structural hashing: equal constructions give equal wires, and constants fold away. A gate's number is
/// above those of its inputs.
class Circuit {
 public:
  /// Making a gate throws Stopped soon after `should_stop` holds.
  explicit Circuit(std::function<bool()> should_stop = {});

  [[nodiscard]] const Gate& operator[](std::uint32_t gate) const { return gates_[gate]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(gates_.size()); }
  /// Whether several gates read this one.
  [[nodiscard]] bool is_shared(std::uint32_t gate) const { return readers_[gate] > 1; }

  Wire input();
  Wire both(Wire a, Wire b);
  Wire either(Wire a, Wire b) { return ~both(~a, ~b); }
  Wire parity(Wire a, Wire b, Wire c = low);
  Wire choose(Wire condition, Wire then, Wire otherwise);
  Wire majority(Wire a, Wire b, Wire c);
  Wire all(Bus wires);
  Wire any(Bus wires);
  /// A gate of a kind that has inputs.
  Wire make(Gate::Kind kind, Wire a, Wire b, Wire c);

  /// The gates and inputs that `roots` depend on, each after those it reads. Empty if there are more than `most_inputs`
  /// inputs among them, or more than `most_found` in all.
  [[nodiscard]] std::vector<std::uint32_t> cone(std::span<const Wire> roots, std::size_t most_inputs = SIZE_MAX,
                                                std::size_t most_found = SIZE_MAX);

  /// For other long work on the circuit. Throws Stopped.
  void poll(std::size_t work = 1) { stopper_.poll(work); }

 private:
  struct Hash {
    std::size_t operator()(const Gate& gate) const noexcept;
  };

  Wire intern(const Gate& gate);
  Wire append(const Gate& gate);

  std::vector<Gate> gates_;
  std::vector<std::uint8_t> readers_;
  /// The first gates whose latest input is this one, or 0. That input has mostly just been made, so it is in the cache,
  /// as a hash table's slot never is.
  std::vector<std::array<std::uint32_t, 2>> followers_;
  tsl::robin_map<Gate, Wire, Hash> known_;  ///< The gates that found no room there.
  std::vector<bool> is_in_cone_;
  Stopper stopper_;
};

/// The meaning of a gate that has inputs, on as many patterns at once as `Patterns` has bits.
template <class Patterns>
[[gnu::always_inline]] inline void compute(Gate::Kind kind, const Patterns& a, const Patterns& b, const Patterns& c,
                                           Patterns& result) {
  switch (kind) {
    case Gate::Kind::conjunction: result = a & b; break;
    case Gate::Kind::parity: result = a ^ b ^ c; break;
    case Gate::Kind::choice: result = (a & b) | (~a & c); break;
    default: result = (a & b) | (c & (a | b)); break;
  }
}

}  // namespace brainscan::solvers

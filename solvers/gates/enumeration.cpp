#include "solvers/gates/enumeration.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define BRAINSCAN_WIDEST_VECTORS [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define BRAINSCAN_WIDEST_VECTORS
#endif

namespace brainscan::solvers {
namespace {

using Patterns = Enumeration::Patterns;
using Step = Enumeration::Step;

constexpr std::size_t most_inputs = 40;
constexpr std::size_t most_gates = std::size_t{1} << 20U;
constexpr std::size_t inputs_within_round = 9;

/// Bit p is set if bit `input` of p is.
Patterns counting_pattern(std::size_t input) {
  Patterns patterns{};
  for (std::size_t word = 0; word < patterns.words.size(); ++word) {
    if (input < 6) {
      patterns.words[word] = ~(~std::uint64_t{0} / ((std::uint64_t{1} << (1U << input)) + 1));
    } else {
      patterns.words[word] = -((word >> (input - 6)) & 1U);
    }
  }
  return patterns;
}

std::uint64_t negation_mask(Wire wire) { return -std::uint64_t{wire.code & 1U}; }

BRAINSCAN_WIDEST_VECTORS void execute(const Step* step, const Step* end, Patterns* values) {
  using Vector = std::uint64_t __attribute__((vector_size(sizeof(Patterns)), may_alias));
  auto* const vectors = reinterpret_cast<Vector*>(values);
  for (; step != end; ++step) {
    const auto [a, b, c] = step->gate.in;
    compute<Vector>(step->gate.kind, vectors[a.gate()] ^ negation_mask(a), vectors[b.gate()] ^ negation_mask(b),
                    vectors[c.gate()] ^ negation_mask(c), vectors[step->slot]);
  }
}

}  // namespace

std::optional<Enumeration> Enumeration::plan(Circuit& circuit, std::span<const Wire> goals) {
  const std::vector<std::uint32_t> cone = circuit.cone(goals, most_inputs);
  if (cone.empty() || cone.size() > most_gates) return std::nullopt;
  return Enumeration(circuit, cone, goals);
}

Enumeration::Enumeration(Circuit& circuit, const std::vector<std::uint32_t>& cone, std::span<const Wire> goals)
    : circuit_(&circuit), values_(cone.size() + 1) {
  std::ranges::copy_if(cone, std::back_inserter(inputs_),
                       [&](std::uint32_t gate) { return circuit[gate].kind == Gate::Kind::input; });
  // Circuits mostly combine their inputs in the order of arrival, so the latest have the fewest gates behind them.
  std::ranges::reverse(inputs_);
  tsl::robin_map<std::uint32_t, std::uint32_t> slots(cone.size() * 2 + 2);
  const auto add_slot = [&](std::uint32_t gate) {
    return slots.try_emplace(gate, static_cast<std::uint32_t>(slots.size())).first->second;
  };
  const auto in_slots = [&](Wire wire) { return Wire::of_gate(slots.at(wire.gate())).negated_if(wire.is_negated()); };
  add_slot(0);
  std::ranges::for_each(inputs_, add_slot);
  std::vector<Step> steps;
  steps.reserve(cone.size());
  for (const std::uint32_t id : cone) {
    Gate gate = circuit[id];
    if (gate.kind == Gate::Kind::input) continue;
    for (Wire& wire : gate.in) wire = in_slots(wire);
    steps.push_back({gate, add_slot(id)});
  }
  std::ranges::transform(goals, std::back_inserter(goals_), in_slots);
  for (std::size_t input = 0; input < std::min(inputs_.size(), inputs_within_round); ++input) {
    values_[input + 1] = counting_pattern(input);
  }
  schedule(std::move(steps));
}

/// Puts first the steps whose inputs change least often, so that a round only repeats a tail of them.
void Enumeration::schedule(std::vector<Step> steps) {
  steps_ = std::move(steps);
  work_per_round_ = steps_.size() + goals_.size();
  if (inputs_.size() <= inputs_within_round) return;
  const std::size_t round_bits = inputs_.size() - inputs_within_round;
  rounds_ = std::uint64_t{1} << round_bits;
  std::vector<std::uint8_t> lowest_bit(values_.size(), static_cast<std::uint8_t>(round_bits));
  for (std::uint8_t bit = 0; bit < round_bits; ++bit) lowest_bit[1 + inputs_within_round + bit] = bit;
  for (const Step& step : steps_) {
    for (const Wire wire : step.gate.in) lowest_bit[step.slot] = std::min(lowest_bit[step.slot], lowest_bit[wire.gate()]);
  }
  std::ranges::stable_sort(steps_, std::greater{}, [&](const Step& step) { return lowest_bit[step.slot]; });
  work_per_round_ = goals_.size() + 8;
  for (std::size_t bit = 0; bit < round_bits; ++bit) {
    const auto first = std::ranges::partition_point(steps_, [&](const Step& s) { return lowest_bit[s.slot] > bit; });
    first_step_.push_back(static_cast<std::size_t>(first - steps_.begin()));
    work_per_round_ += (steps_.size() - first_step_.back()) >> (bit + 1);
  }
}

Answer Enumeration::run(std::uint64_t work) {
  const std::uint64_t end = std::min(rounds_, round_ + 1 + work / work_per_round_);
  for (; round_ < end; ++round_) {
    circuit_->poll(1 + work_per_round_ / 64);
    std::size_t first = 0;
    if (round_ != 0) {
      // Rounds follow the Gray code, in which one bit changes at a time.
      const auto bit = static_cast<std::size_t>(std::countr_zero(round_));
      for (std::uint64_t& word : values_[1 + inputs_within_round + bit].words) word = ~word;
      first = first_step_[bit];
    }
    execute(steps_.data() + first, steps_.data() + steps_.size(), values_.data());
    if (has_found_assignment()) return Answer::satisfiable;
  }
  return round_ == rounds_ ? Answer::unsatisfiable : Answer::unknown;
}

bool Enumeration::has_found_assignment() {
  for (std::size_t word = 0; word < Patterns{}.words.size(); ++word) {
    std::uint64_t hits = ~std::uint64_t{0};
    for (auto goal = goals_.begin(); goal != goals_.end() && hits != 0; ++goal) {
      hits &= values_[goal->gate()].words[word] ^ negation_mask(*goal);
    }
    if (hits == 0) continue;
    for (std::size_t input = inputs_.size(); input-- > 0;) {
      if ((values_[input + 1].words[word] & hits & -hits) != 0) true_inputs_.push_back(inputs_[input]);
    }
    return true;
  }
  return false;
}

}  // namespace brainscan::solvers

#include "tests/support/executions.hpp"

#include "checkers/run/run.hpp"
#include "tests/support/dice.hpp"

namespace brainscan::tests {
namespace {

using checkers::Witness;

constexpr std::size_t longer_inputs = 100;
constexpr ir::Step frames = 12;

Witness random_free_values(const ir::System& system, Dice& dice) {
  Witness witness;
  for (ir::Step frame = 0; frame < frames; ++frame) {
    for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
      const ir::Sort sort = system.variables[id].sort;
      if (system.variables[id].initial) continue;
      checkers::FreeValue value{frame, id, ir::to_bits(dice.below(256), sort.width)};
      if (sort.is_array()) value.elements[ir::to_bits(dice.below(256), sort.index_width)] = ir::to_bits(1, sort.width);
      witness.free_values.push_back(std::move(value));
    }
  }
  return witness;
}

}  // namespace

std::vector<Witness> witnesses_to_try(const ir::System& system, std::uint64_t seed) {
  Dice dice{seed};
  std::vector<Witness> witnesses(longer_inputs);
  if (ir::has_free_values(system)) {
    for (Witness& witness : witnesses) witness = random_free_values(system, dice);
    return witnesses;
  }
  for (Witness& witness : witnesses) {
    witness.input.resize(2 + dice.below(6));
    for (std::uint8_t& byte : witness.input)
      byte = static_cast<std::uint8_t>(dice.one_in(4) ? dice.below(256) : dice.below(7) - 1);
  }
  witnesses.emplace_back();
  for (unsigned byte = 0; byte < 256; ++byte) witnesses.push_back({{static_cast<std::uint8_t>(byte)}});
  for (Witness& witness : witnesses) witness.input.resize(system.input_length.value_or(witness.input.size()));
  return witnesses;
}

std::map<ir::CheckId, ir::Step> earliest_failures(const ir::System& system, const std::vector<Witness>& witnesses,
                                                  ir::Step step_limit) {
  std::map<ir::CheckId, ir::Step> failures;
  const auto note = [&](ir::CheckId check, ir::Step step) {
    ir::Step& earliest = failures.try_emplace(check, step).first->second;
    earliest = std::min(earliest, step);
    return true;
  };
  for (const Witness& witness : witnesses) {
    checkers::run(
        system,
        {.witness = witness, .is_silent = true, .on_failure = note, .step_limit = step_limit, .use_passes = false});
  }
  return failures;
}

std::string contradiction(const checkers::Result& result, const std::map<ir::CheckId, ir::Step>& failures) {
  for (const auto& [check, step] : failures) {
    const checkers::CheckResult& claim = result.checks[check];
    const std::string fact = "check " + std::to_string(check) + " fails at step " + std::to_string(step) + ", but " +
                             std::string{name(claim.engine)};
    if (claim.verdict == checkers::Verdict::safe) return fact + " calls it safe";
    if (claim.bound >= step) return fact + " rules it out up to " + std::to_string(*claim.bound);
    if (claim.finding && claim.finding->is_minimal && claim.finding->step > step)
      return fact + " calls step " + std::to_string(claim.finding->step) + " minimal";
  }
  return {};
}

}  // namespace brainscan::tests

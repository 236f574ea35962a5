#pragma once

#include "domains/value.hpp"
#include "ir/system.hpp"

namespace brainscan::checkers {

/// Completes a `read_byte` effect by calling `assign(variable, value)` for its results. After the end of the input,
/// both values must be 0.
template <class Value, class Assign>
void deliver_byte(const ir::Effect& read, const Value& byte, const Value& is_delivered, const Assign& assign) {
  assign(read.results[0], byte);
  if (read.results.size() > 1) assign(read.results[1], is_delivered);
}

/// For a stepper that has stopped at the effect.
template <class Stepper>
void deliver_byte(Stepper& stepper, domains::Value byte, domains::Value is_delivered) {
  deliver_byte(stepper.edge().effect, byte, is_delivered,
               [&](ir::VariableId result, domains::Value value) { stepper.set(result, value); });
}

/// Without a byte, the input has ended.
template <class Stepper>
void deliver_byte(Stepper& stepper, std::optional<std::uint8_t> byte) {
  deliver_byte(stepper, {byte.value_or(0)}, {byte ? 1U : 0U});
}

/// Whether the program can tell the end of its input from zeros at this effect.
[[nodiscard]] inline bool notices_end_of_input(const ir::Effect& effect) {
  return effect.kind == ir::Effect::Kind::read_byte && effect.results.size() > 1;
}

}  // namespace brainscan::checkers

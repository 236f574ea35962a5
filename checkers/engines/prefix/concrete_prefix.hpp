#pragma once

#include "checkers/engines/engine.hpp"

// What a program does before it first reads is the same in every run. This engine runs that prefix once, concretely,
// and posts the state at its end, from which BMC, the fuzzer and replays start. A program that never reads is decided
// by it alone.
namespace brainscan::checkers {

/// Whether the store's program is driven by bytes alone, and its options allow concrete runs.
[[nodiscard]] bool has_concrete_prefix(const ResultStore& store);

[[nodiscard]] std::unique_ptr<EngineBase> make_concrete_prefix(ResultStore& store);

}  // namespace brainscan::checkers

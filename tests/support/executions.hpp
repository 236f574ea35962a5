#pragma once

#include <map>

#include "checkers/result.hpp"

// What plain execution shows about a system, to hold engines against.
namespace brainscan::tests {

/// Every input of up to one byte and seeded longer ones, or seeded free values.
[[nodiscard]] std::vector<checkers::Witness> witnesses_to_try(const ir::System& system, std::uint64_t seed);

/// For each check that one of `witnesses` fails within `step_limit` steps, the earliest step. Runs without the passes.
[[nodiscard]] std::map<ir::CheckId, ir::Step> earliest_failures(const ir::System& system,
                                                                const std::vector<checkers::Witness>& witnesses,
                                                                ir::Step step_limit);

/// What `result` claims against those failures, in words. Empty if nothing.
[[nodiscard]] std::string contradiction(const checkers::Result& result,
                                        const std::map<ir::CheckId, ir::Step>& failures);

}  // namespace brainscan::tests

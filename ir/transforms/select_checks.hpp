#pragma once

#include <span>

#include "ir/system.hpp"

// Systems with fewer checks. A fault that is left out still ends its run, without a finding.
namespace brainscan::ir {

[[nodiscard]] System without_kinds(System system, std::span<const std::string_view> kinds);

/// With exactly the checks of `other`, another lowering of the same program. They are matched by kind, place and name.
[[nodiscard]] System with_checks_of(System system, const System& other);

}  // namespace brainscan::ir

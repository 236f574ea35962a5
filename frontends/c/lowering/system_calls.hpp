#pragma once

#include "frontends/c/lowering/emitter.hpp"

namespace brainscan::frontends::c {

inline constexpr std::string_view no_short_transfers = "reads and writes are never cut short, and never fail";

/// C*'s `read`, `write` or `open`, whose arguments are taken from the stack.
[[nodiscard]] Value lower_system_call(Emitter& out, const Expression& call);

}  // namespace brainscan::frontends::c

#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "frontends/riscu/listing.hpp"

namespace brainscan::frontends::riscu {

enum class SystemCall : std::uint8_t { exit, exit_group, read, write, openat, brk, unknown };

/// What `a7` holds for each but `unknown`, as on Linux.
inline constexpr std::array<ir::Word, 6> system_call_numbers{93, 94, 63, 64, 56, 214};

[[nodiscard]] constexpr bool returns(SystemCall call) { return call >= SystemCall::read && call <= SystemCall::brk; }

/// A bit for each `SystemCall`.
using SystemCallSet = std::bitset<system_call_numbers.size() + 1>;

/// For each line, the system calls that `a7` can stand for when a run gets there. With these, an `ecall` lists no
/// checks of calls that it never makes. It holds for every run: a jump through a register is taken to lead anywhere.
[[nodiscard]] std::vector<SystemCallSet> possible_system_calls(const Listing& listing);

}  // namespace brainscan::frontends::riscu

#pragma once

#include <bitset>
#include <vector>

#include "frontends/riscu/listing.hpp"

namespace brainscan::frontends::riscu {

/// What the register that numbers system calls may hold: a bit for each of a platform's calls, by its place in the
/// list, and the two below. A value that is not a constant sets them all.
using SystemCallSet = std::bitset<64>;
/// A number that is no call's, and the zero that the register starts with.
inline constexpr std::size_t unknown_call = 62, unset_call = 63;

/// Where a jump through a register is taken to lead.
enum class Jumps : std::uint8_t {
  anywhere,    ///< The sets then hold for every run.
  after_calls  ///< They then tell what the program's author meant.
};

/// For each line, the system calls of `platform` that the register can stand for when a run gets there. With these, an
/// `ecall` lists no checks of calls that it never makes.
[[nodiscard]] std::vector<SystemCallSet> possible_system_calls(const Listing& listing, const Platform& platform,
                                                               Jumps jumps);

/// An `ecall`, and a number that the program gives it as a constant.
struct Request {
  ir::Position position;
  const SystemCall* call = nullptr;  ///< Null if the platform has none of that number.
  bool is_unset = false;
};

/// What the program would ask of `platform`. Code that nothing leads to counts if it `takes_all_code`, or if a jump
/// through a register might get there.
[[nodiscard]] std::vector<Request> requests_in(const Listing& listing, const Platform& platform,
                                               bool takes_all_code = false);

}  // namespace brainscan::frontends::riscu

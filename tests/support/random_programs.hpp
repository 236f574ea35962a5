#pragma once

#include <array>

#include "frontends/front_end.hpp"

namespace brainscan::tests {

inline constexpr std::array<std::string_view, 4> languages{"bf", "cstar", "riscu", "btor2"};

/// A small seeded program that may or may not fail its checks, or end. Between them they have counting and scanning
/// loops, recursion, pointers, ends of input and wrap-around.
struct RandomProgram {
  RandomProgram(std::string_view language, std::uint64_t seed);

  /// The text and the options, for a failure message.
  [[nodiscard]] std::string describe() const;

  frontends::Source source;
  ir::System system;
};

std::string random_brainfuck(std::uint64_t seed);
std::string random_cstar(std::uint64_t seed);
std::string random_assembly(std::uint64_t seed);
std::string random_btor2(std::uint64_t seed);

/// `count`, or the environment's BRAINSCAN_TEST_SCALE times as many for a longer hunt.
[[nodiscard]] std::uint64_t scaled(std::uint64_t count);
/// 0, or the environment's BRAINSCAN_TEST_SEED.
[[nodiscard]] std::uint64_t first_seed();

}  // namespace brainscan::tests

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontends/riscu/platform.hpp"
#include "ir/source.hpp"
#include "ir/word.hpp"

namespace brainscan::frontends::riscu {

inline constexpr ir::Word address_space_size = ir::Word{1} << 32U;
inline constexpr ir::Word page_size = 4096;

/// The limits of a program. Zeroed data costs nothing and does not count.
inline constexpr std::size_t most_code_bytes = std::size_t{2} << 20U;
inline constexpr std::size_t most_data_bytes = std::size_t{8} << 20U;

[[nodiscard]] inline std::string too_large_message() {
  return "the program exceeds the limits of " + std::to_string(most_code_bytes >> 20U) + " MiB of code and " +
         std::to_string(most_data_bytes >> 20U) + " MiB of initialised data";
}

[[nodiscard]] constexpr ir::Word round_up(ir::Word value, ir::Word unit) { return (value + unit - 1) / unit * unit; }

/// Appends the lowest `count` bytes of `word`, little-endian.
inline void append_word(std::string& bytes, ir::Word word, unsigned count) {
  for (unsigned byte = 0; byte < count; ++byte) bytes += static_cast<char>(word >> (8 * byte));
}

struct Segment {
  enum class Use : std::uint8_t { code, constants, data };

  Use use = Use::data;
  ir::Word begin = 0, end = 0;
  std::string bytes;  ///< Zeros follow them up to `end`.

  /// The `count` bytes from `address`, little-endian.
  [[nodiscard]] ir::Word word_at(ir::Word address, unsigned count) const {
    ir::Word word = 0;
    for (ir::Word at = address - begin + count; at-- > address - begin;) {
      word = (word << 8U) | (at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U);
    }
    return word;
  }
};

struct Symbol {
  std::uint32_t address = 0;
  std::string name;
  bool is_function = false;
};

/// A program as it lies in memory before it starts, whether it was loaded or assembled.
struct Image {
  const Platform* platform = &platforms::linux_kernel;
  ir::Width width = 64;
  bool has_compressed_code = false;
  /// It has no sections, like all that selfie writes, and starts with the stack that selfie's emulator gives it.
  bool is_selfies = false;
  std::uint32_t entry = 0;
  /// In a simulator, a run ends when it gets to the end of the program's code. A placeholder instruction stands there.
  std::optional<std::uint32_t> finish;
  std::uint32_t return_address = 0;  ///< What `ra` starts with.
  std::vector<Segment> segments;     ///< Ascending, apart, not empty, and within the address space.
  std::vector<Symbol> symbols;
  /// For assembly: where the statements of the code lie in the text and in memory, by ascending address.
  std::vector<ir::Position> statements;
};

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

enum class Access : std::uint8_t { read, write };

struct Range {
  ir::Word begin = 0, end = 0;

  [[nodiscard]] bool holds(ir::Word address) const { return address - begin < end - begin; }
};

/// Where RARS keeps the data and the heap.
inline constexpr Range rars_data{0x10000000, 0x10400000};

/// The parts of memory that stay where they are.
///
/// - On Linux, they are the image. Above it are the heap up to the break, a gap, and the stack from `sp` up to 4 GiB.
/// - RARS has no others: its segments for the data and heap, for the stack and for devices have fixed sizes.
/// - In Venus, everything is the program's but the gap between the break and `sp`.
struct MemoryMap {
  explicit MemoryMap(const Image& image);

  [[nodiscard]] const std::vector<Range>& open_to(Access access) const {
    return access == Access::write ? writable : readable;
  }
  /// What the address of an access to so many bytes must be a multiple of.
  [[nodiscard]] ir::Word alignment_of(ir::Word size) const;

  const Platform* platform;
  /// Of the words in which memory is kept. Simulators have 32, since their 64-bit accesses need no more alignment.
  ir::Width word_width;
  std::vector<Range> code, readable, writable;  ///< Ascending, and with gaps between them.
  ir::Word heap_start = 0;
};

}  // namespace brainscan::frontends::riscu

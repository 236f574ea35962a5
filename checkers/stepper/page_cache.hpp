#pragma once

#include <array>
#include <vector>

#include "domains/memory.hpp"

namespace brainscan::checkers {

/// Remembers the pages that a stepper has used lately, so that an access needs no walk down a memory's tree. It must be
/// cleared whenever a memory is copied or replaced.
class PageCache {
 public:
  /// An array's number goes into the bits of an index that pick the element within a page.
  static constexpr std::size_t arrays = domains::Memory::page_size - 1;

  static constexpr unsigned slot_bits = 9;
  static constexpr ir::Word mixer = 0x9E3779B97F4A7C15U;

  using Page = domains::Memory::Page;

  struct Entry {
    ir::Word read_key = 0;
    ir::Word write_key = 0;
    const Page* page = nullptr;
    const ir::Word* words = nullptr;
  };

  /// For native code, which looks pages up by itself.
  [[nodiscard]] const Entry* entries() const { return entries_.data(); }

  [[nodiscard]] const Page* readable(std::uint32_t array, ir::Word index) const {
    const ir::Word key = key_of(array, index);
    const Entry& entry = entries_[slot_of(key)];
    return entry.read_key == key ? entry.page : nullptr;
  }
  [[nodiscard]] Page* writable(std::uint32_t array, ir::Word index) const {
    const ir::Word key = key_of(array, index);
    const Entry& entry = entries_[slot_of(key)];
    return entry.write_key == key ? const_cast<Page*>(entry.page) : nullptr;
  }

  /// `is_owned` says that the page came from `own_page`.
  void remember(std::uint32_t array, const Page& page, bool is_owned) {
    const ir::Word key = key_of(array, page.first);
    Entry& entry = entries_[slot_of(key)];
    if (entry.read_key == 0) used_.push_back(slot_of(key));
    entry = {key, is_owned ? key : 0, &page, page.words.data()};
  }

  void clear() {
    for (const std::size_t slot : used_) entries_[slot] = {};
    used_.clear();
  }

 private:
  static ir::Word key_of(std::uint32_t array, ir::Word index) { return (index | arrays) - array; }
  static std::size_t slot_of(ir::Word key) { return (key * mixer) >> (ir::word_width - slot_bits); }

  std::array<Entry, std::size_t{1} << slot_bits> entries_;
  std::vector<std::size_t> used_;
};

}  // namespace brainscan::checkers

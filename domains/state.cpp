#include "domains/state.hpp"

#include <bit>

namespace brainscan::domains {

std::size_t hash(const State& state, const State& base, std::uint64_t& pages_read) {
  std::uint64_t seed = state.location;
  const auto add = [&](ir::Word word) { seed = (std::rotl(seed, 23) ^ word) * 0x9E3779B97F4A7C15U; };
  const auto word_of = [](Value value) { return value.shadow ? ~ir::Word{0} : value.word; };
  for (const Value value : state.values) add(word_of(value));
  for (std::size_t array = 0; array < state.arrays.size(); ++array) {
    const Memory& own = state.arrays[array];
    const Memory& before = base.arrays[array];
    for (const ir::Word first : own.pages_not_shared_with(before)) {
      const Memory::Page* page = own.find_page(first);
      const Memory::Page* old_page = before.find_page(first);
      for (ir::Word i = 0; i < Memory::page_size; ++i) {
        const ir::Word word = word_of(page != nullptr ? page->at(i) : own.background);
        if (word == word_of(old_page != nullptr ? old_page->at(i) : before.background)) continue;
        add(first + i);
        add(word);
      }
      ++pages_read;
    }
  }
  return seed ^ (seed >> 32U);
}

}  // namespace brainscan::domains

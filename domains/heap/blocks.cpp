#include "domains/heap/blocks.hpp"

#include <bit>

namespace brainscan::domains {
namespace {

using ir::Word;

constexpr Word ages = 3;
constexpr Word most_sites = 1024;

}  // namespace

std::optional<Blocks> Blocks::of(const ir::System& system) {
  Blocks blocks;
  for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
    const ir::Variable& variable = system.variables[id];
    if (variable.cursor != ir::no_id) blocks.tape_sort_ = variable.sort;
    const std::optional start = variable.initial ? system.terms.word(variable.initial) : std::nullopt;
    if (variable.exhausted_at >= variable.greatest || !start || variable.sort != ir::Sort{ir::word_width}) continue;
    blocks.counter = id;
    blocks.first = *start;
    blocks.last = variable.exhausted_at - 1 - most_in_a_group;
    blocks.tag_unit = std::bit_ceil(std::min(variable.exhausted_at, ir::sign_bit(ir::word_width)));
  }
  // The narrowest index that can hold a block's number is that of a table of blocks, such as their sizes.
  blocks.bits = ir::word_width;
  for (const ir::Variable& variable : system.variables) {
    if (variable.sort.index_width < blocks.bits && Word{1} << variable.sort.index_width >= blocks.tag_unit)
      blocks.bits = variable.sort.index_width;
  }
  // There must be room for the places of all names, and at most a few tags.
  const bool fits = blocks.bits < ir::word_width && blocks.tag_unit * 8 >= Word{1} << blocks.bits &&
                    blocks.place_of({most_sites}) < blocks.tag_unit / 2;
  return blocks.counter != ir::no_id && fits ? std::optional{std::move(blocks)} : std::nullopt;
}

bool Blocks::divides(ir::Sort sort) const {
  return sort.index_width >= bits && sort.index_width <= ir::word_width && sort.width <= ir::word_width &&
         sort != tape_sort_;
}

Word Blocks::place_of(BlockName name) const {
  return first + (name.site * ages + static_cast<Word>(name.age)) * most_in_a_group;
}

bool Blocks::is_summary(ir::Sort sort, Word index) const {
  if (!divides(sort)) return false;
  const Word number = (index >> (sort.index_width - bits)) % tag_unit;
  return number >= first && (number - first) / most_in_a_group % ages == static_cast<Word>(BlockName::Age::many);
}

std::optional<std::uint32_t> Blocks::site(const std::vector<ir::LocationId>& calls, ir::LocationId location,
                                          Word count) {
  if (count > most_in_a_group || counts_.size() == most_sites) return std::nullopt;
  std::vector<ir::LocationId> key = calls;
  key.insert(key.end(), {location, static_cast<ir::LocationId>(count)});
  const auto [entry, is_new] = sites_.try_emplace(std::move(key), counts_.size());
  if (is_new) counts_.push_back(count);
  return entry->second;
}

}  // namespace brainscan::domains

#pragma once

#include <tsl/robin_map.h>

#include <map>

#include "domains/heap/contents.hpp"
#include "ir/system.hpp"

// The heap by allocation site, with the most recent block apart (recency abstraction; Balakrishnan and Reps, 2006).
//
// A system numbers its blocks with a counter, and the upper bits of an address or an index are such a number. Here the
// counter is a leaf, so an address is a term: `number * 2^k + rest`. That the leaf has a name is a fact like any other:
// it is the number of a block from that site. Arrays keep what a name's blocks hold at a place of their own, among the
// numbers that the counter can reach. An access to those numbers that does not go through a name may hit any block.
// So nothing is assumed about what a program does with its addresses.
namespace brainscan::domains {

/// How a system numbers its blocks, and the names that one search has given them.
class Blocks {
 public:
  /// The counter's present value, and the numbers after it.
  static constexpr BlockName unused{};
  /// An edge may allocate so many blocks at once. They share a name, and are told apart by a constant.
  static constexpr ir::Word most_in_a_group = 64;

  /// Gives nothing for a system without a counter of blocks.
  [[nodiscard]] static std::optional<Blocks> of(const ir::System& system);

  /// Whether arrays of that sort are divided into blocks. If so, the upper `bits` of an index are the block's number.
  [[nodiscard]] bool divides(ir::Sort sort) const;
  /// Whether the number is that of a block which exists from the start. Those stay where they are.
  [[nodiscard]] bool is_static(ir::Word number) const { return number % tag_unit < first; }
  /// The number at which arrays keep the group. A tag is added to it as to a real one.
  [[nodiscard]] ir::Word place_of(BlockName name) const;
  /// Whether the element stands for one in each of many blocks.
  [[nodiscard]] bool is_summary(ir::Sort sort, ir::Word index) const;

  /// The site of a group of `count` blocks that were allocated under `calls` on the way to `location`. Gives nothing if
  /// there are too many sites.
  std::optional<std::uint32_t> site(const std::vector<ir::LocationId>& calls, ir::LocationId location, ir::Word count);
  /// The number of blocks in each of the name's groups.
  [[nodiscard]] ir::Word count(BlockName name) const { return counts_[name.site]; }

  ir::VariableId counter = ir::no_id;
  /// The least and the greatest value of the counter.
  ir::Word first = 0;
  ir::Word last = 0;
  ir::Width bits = 0;
  /// A number may have a multiple of this added, which the counter never reaches.
  ir::Word tag_unit = 0;
  /// The name of each leaf that is a block's number.
  tsl::robin_map<ir::Term, BlockName> names;

 private:
  ir::Sort tape_sort_;
  std::map<std::vector<ir::LocationId>, std::uint32_t> sites_;
  /// By site. Site 0 is `unused`.
  std::vector<ir::Word> counts_{most_in_a_group};
};

}  // namespace brainscan::domains

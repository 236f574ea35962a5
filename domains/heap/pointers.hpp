#pragma once

#include "domains/abstract/valuation.hpp"
#include "domains/memory.hpp"

// Terms that hold the numbers of named blocks. See blocks.hpp.
namespace brainscan::domains {

/// One case of a term: where `condition` holds, it is `number * 2^shift + rest`. Without a number, it is `rest`.
struct PointerCase {
  ir::Term condition = ir::Terms::yes;
  ir::Term number;
  unsigned shift = 0;
  ir::Term rest;
};

[[nodiscard]] inline bool holds_block(Arena& arena, Value value) {
  return arena.blocks && value.shadow && value.shadow != Memory::unresolved && arena.holds_block(value.shadow);
}

/// The cases that the facts leave. Their conditions exclude each other, and one of them holds.
[[nodiscard]] std::vector<PointerCase> cases_of(Valuation& valuation, ir::Term term);

[[nodiscard]] Contents contents_of(Valuation& valuation, Value value, ir::Width width);
/// Slower, as `Valuation::tight_set_of` is.
[[nodiscard]] inline Contents tight_contents_of(Valuation& valuation, Value value, ir::Width width) {
  return holds_block(valuation.arena(), value) ? contents_of(valuation, value, width)
                                               : Contents{valuation.tight_set_of(value, width)};
}
/// A new term for some word of `contents`.
[[nodiscard]] Value some(Arena& arena, const Contents& contents);
/// A new leaf for the number of a block of that name.
[[nodiscard]] ir::Term some_number(Arena& arena, BlockName name);
[[nodiscard]] Value address(Arena& arena, ir::Term number, Value offset);

/// An address in one named block, or a word that is no address.
struct Target {
  std::optional<BlockName> block;
  ir::Term number;
  Value offset;
};
/// Gives nothing if the word has several cases.
[[nodiscard]] std::optional<Target> only_target(Valuation& valuation, Value value, ir::Width width);

/// The result of the operations that take an address apart or compare it within its block, in a form that keeps the
/// block known. Gives nothing for any other operation.
[[nodiscard]] std::optional<Value> apply_to_pointer(Valuation& valuation, const ir::Operation& operation, ir::Term a,
                                                    ir::Term b);

/// For an array that is divided into blocks.
[[nodiscard]] Value load_from_blocks(Valuation& valuation, const Memory& memory, Value index);
void store_to_blocks(Valuation& valuation, Memory& memory, Value index, Value element);

}  // namespace brainscan::domains

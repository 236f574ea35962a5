#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <string>
#include <vector>

#include "frontends/cstar/syntax/types.hpp"
#include "ir/system.hpp"

namespace brainscan::frontends::cstar {

/// A word, kept as a sum while it is the result of pointer arithmetic. An access is checked against the block that
/// `base` points into, so no offset, however large, gets into another block, and an unknown index leaves the block
/// known.
struct Address {
  ir::Term base;
  ir::Term offset;          ///< In bytes, and a multiple of the word size. "No term" is 0.
  ir::Word block_size = 0;  ///< If not 0, `base` is the start of a block of this many bytes.

  [[nodiscard]] ir::Term word(ir::Terms& terms) const { return offset ? terms.add(base, offset) : base; }
};

/// A program's strings, arrays, arguments and `malloc` blocks, in one array of words. An address is a block's number in
/// the upper 28 bits and a place in that block's range below. A block starts in the middle of its range, so that a
/// pointer just outside it still names it. Block 0 holds the null pointer and is empty. The blocks of local arrays,
/// which alone have words that are not assigned yet, have the highest bit set.
class Memory {
 public:
  /// Variables are added to `system` when they are first needed.
  Memory(ir::System& system, bool has_local_arrays);

  // Blocks that exist from the start.
  Address add_zeros(ir::Word bytes);
  Address add_words(std::span<const ir::Word> words);
  /// Ended and padded with zeros.
  Address add_string(std::string_view bytes);
  /// Equal literals share a block.
  Address literal(const std::string& bytes);
  /// Valid for no access.
  ir::Term empty_block();

  // Each of these appends what an edge must assign, and may be used once for that edge.
  ir::Term allocate_local_array(ir::Word bytes, std::vector<ir::Assignment>& assignments);
  ir::Term allocate_with(std::span<const ir::Term> words, std::vector<ir::Assignment>& assignments);
  /// The result of `malloc`.
  ir::Term allocate_if_fitting(ir::Term requested_bytes, std::vector<ir::Assignment>& assignments);
  void release(std::span<const ir::Term> blocks, std::vector<ir::Assignment>& assignments);
  void store(const Address& address, ir::Term word, std::vector<ir::Assignment>& assignments);
  /// The words that hold the bytes at these addresses count as assigned from then on, if `condition` holds.
  void mark_assigned(std::initializer_list<ir::Term> addresses, ir::Term condition,
                     std::vector<ir::Assignment>& assignments);

  ir::Term load(const Address& address);
  ir::Term load_byte(ir::Term address);

  ir::Term is_in_local_array(const Address& address);
  ir::Term is_unassigned(const Address& address);
  ir::Term is_misaligned(const Address& address);
  /// Whether any of `length` bytes is outside the block.
  ir::Term is_outside(const Address& address, ir::Term length);
  /// The address of the last byte of the block that `address` lies in.
  ir::Term last_byte(ir::Term address);
  /// The distance from the range of the base to the range of the sum, in bytes. It is 0 for a move of less than 32 GiB
  /// from within a block.
  ir::Term drift(const Address& address);

  ir::VariableId words();
  [[nodiscard]] bool has_local_arrays() const { return assigned_ != ir::no_id; }
  /// Whether the program makes blocks as it runs.
  [[nodiscard]] bool grows() const { return next_block_ != ir::no_id; }
  /// The variable that numbers those blocks.
  [[nodiscard]] ir::VariableId counter() const { return next_block_; }
  /// Holds the counter where the numbers are exhausted. No run is executed that far, but proofs must see loops go on.
  ir::Assignment limited_counter();
  /// Sets the initial values, once all else is done.
  void finish();

 private:
  ir::VariableId sizes();
  /// The start of a new block of zeros, whose number has `tag` added.
  ir::Term allocate(ir::Term bytes, std::vector<ir::Assignment>& assignments, ir::Word tag = 0);
  ir::Term size_of_block(const Address& address);
  ir::Term offset_in_block(const Address& address);
  ir::Term index_of(ir::Term address) { return terms_->slice(address, ir::word_width - 1, 3); }
  ir::Term constant(ir::Word word) { return terms_->constant(word, ir::word_width); }

  ir::System* system_;
  ir::Terms* terms_;
  ir::VariableId words_ = ir::no_id;
  ir::VariableId sizes_ = ir::no_id;
  ir::VariableId assigned_ = ir::no_id;  ///< A bit for each word, if there are local arrays.
  ir::VariableId next_block_ = ir::no_id;
  ir::VariableId large_bytes_ = ir::no_id;
  /// By number. Block 1 is the empty one.
  std::vector<ir::Word> initial_sizes_{0, 0};
  std::vector<std::pair<ir::Word, ir::Word>> initial_words_;  ///< Address and word.
  tsl::robin_map<std::string, Address> literals_;
};

}  // namespace brainscan::frontends::cstar

#include "frontends/cstar/lowering/memory.hpp"

namespace brainscan::frontends::cstar {
namespace {

using ir::Op;
using ir::Term;
using ir::Word;

constexpr ir::Width range_bits = 36;
constexpr ir::Width block_bits = ir::word_width - range_bits;
constexpr ir::Width index_bits = ir::word_width - 3;
constexpr Word middle_of_range = Word{1} << (range_bits - 1);
constexpr Word local_tag = ir::sign_bit(block_bits);
/// The numbers above this are spare for the round of a loop that passes it.
constexpr Word most_blocks = local_tag - (Word{1} << 22U);

/// What selfie's machine has left beside a small program and its stack.
constexpr Word heap_bytes = machine_bytes - (Word{128} << 10U);
/// Smaller requests are assumed to fit. If they counted, no loop that allocates could be proved free of null pointers.
constexpr Word largest_small_request = Word{64} << 10U;

constexpr Word start_of(Word block) { return (block << range_bits) + middle_of_range; }

constexpr Word whole_words(Word bytes) { return (bytes + word_bytes - 1) / word_bytes; }

}  // namespace

Memory::Memory(ir::System& system, bool has_local_arrays) : system_(&system), terms_(&system.terms) {
  if (!has_local_arrays) return;
  assigned_ = system.add_variable({.name = "assigned_words",
                                   .sort = {1, index_bits},
                                   .initial = terms_->fill(ir::Terms::no, index_bits),
                                   .is_hidden = true});
}

ir::VariableId Memory::words() {
  if (words_ == ir::no_id) words_ = system_->add_variable({.name = "memory", .sort = {ir::word_width, index_bits}});
  return words_;
}

ir::VariableId Memory::sizes() {
  if (sizes_ == ir::no_id) {
    sizes_ = system_->add_variable({.name = "block_sizes", .sort = {ir::word_width, block_bits}, .is_hidden = true});
  }
  return sizes_;
}

Address Memory::add_zeros(Word bytes) {
  initial_sizes_.push_back(bytes);
  return {.base = constant(start_of(initial_sizes_.size() - 1)), .block_size = bytes};
}

Address Memory::add_words(std::span<const Word> words) {
  const Word start = start_of(initial_sizes_.size());
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index] != 0) initial_words_.emplace_back(start + index * word_bytes, words[index]);
  }
  return add_zeros(words.size_bytes());
}

Address Memory::add_string(std::string_view bytes) {
  std::vector<Word> words(whole_words(bytes.size() + 1));
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    words[index / word_bytes] |= Word{static_cast<unsigned char>(bytes[index])} << (index % word_bytes * 8);
  }
  return add_words(words);
}

Address Memory::literal(const std::string& bytes) {
  const auto known = literals_.find(bytes);
  return known != literals_.end() ? known->second : literals_[bytes] = add_string(bytes);
}

Term Memory::empty_block() { return constant(start_of(1)); }

Term Memory::allocate(Term bytes, std::vector<ir::Assignment>& assignments, Word tag) {
  if (next_block_ == ir::no_id) {
    next_block_ = system_->add_variable({.name = "next_block",
                                         .sort = {ir::word_width},
                                         .is_key = true,
                                         .is_hidden = true,
                                         .greatest = local_tag - 2,
                                         .exhausted_at = most_blocks});
  }
  const Term block = terms_->add(system_->term(next_block_), tag);
  const ir::VariableId table = sizes();
  assignments.push_back({table, terms_->write(system_->term(table), terms_->slice(block, block_bits - 1, 0), bytes)});
  assignments.push_back({next_block_, terms_->add(system_->term(next_block_), 1)});
  return terms_->add(terms_->binary(Op::shl, block, range_bits), middle_of_range);
}

ir::Assignment Memory::limited_counter() {
  const Term counter = system_->term(next_block_);
  const Term limit = constant(most_blocks);
  return {next_block_, terms_->ite(terms_->ult(counter, limit), counter, limit)};
}

Term Memory::allocate_local_array(Word bytes, std::vector<ir::Assignment>& assignments) {
  return allocate(constant(bytes), assignments, local_tag);
}

Term Memory::allocate_with(std::span<const Term> words, std::vector<ir::Assignment>& assignments) {
  if (words.empty()) return empty_block();
  const Term start = allocate(constant(words.size() * word_bytes), assignments);
  Term contents = system_->term(this->words());
  for (std::size_t index = 0; index < words.size(); ++index) {
    contents = terms_->write(contents, terms_->add(index_of(start), index), words[index]);
  }
  assignments.push_back({words_, contents});
  return start;
}

Term Memory::allocate_if_fitting(Term requested_bytes, std::vector<ir::Assignment>& assignments) {
  // The rounding wraps, as selfie's does.
  const Term bytes = terms_->binary(Op::bit_and, terms_->add(requested_bytes, word_bytes - 1), ~(word_bytes - 1));
  const Term is_empty = terms_->eq(bytes, 0);
  if (is_empty == ir::Terms::yes) return empty_block();

  const Term is_large = terms_->ult(constant(largest_small_request), bytes);
  Term is_refused = ir::Terms::no;
  if (is_large != ir::Terms::no) {
    if (large_bytes_ == ir::no_id) {
      large_bytes_ = system_->add_variable({.name = "large_block_bytes",
                                            .sort = {ir::word_width},
                                            .initial = constant(0),
                                            .is_hidden = true,
                                            .greatest = heap_bytes});
    }
    const Term used = system_->term(large_bytes_);
    const Term fits = terms_->ule(bytes, terms_->sub(constant(heap_bytes), used));
    is_refused = terms_->bit_and(is_large, terms_->bit_not(fits));
    assignments.push_back({large_bytes_, terms_->ite(terms_->bit_and(is_large, fits), terms_->add(used, bytes), used)});
  }
  // A number is used up whatever the outcome, so that an unknown size leaves later addresses known.
  const Term start = allocate(terms_->ite(is_refused, constant(0), bytes), assignments);
  return terms_->ite(is_refused, constant(0), terms_->ite(is_empty, empty_block(), start));
}

void Memory::release(std::span<const Term> blocks, std::vector<ir::Assignment>& assignments) {
  if (blocks.empty()) return;
  Term table = system_->term(sizes());
  for (const Term start : blocks) {
    table = terms_->write(table, terms_->slice(start, ir::word_width - 1, range_bits), constant(0));
  }
  assignments.push_back({sizes_, table});
}

Term Memory::load(const Address& address) {
  return terms_->read(system_->term(words()), index_of(address.word(*terms_)));
}

Term Memory::load_byte(Term address) {
  const Term shift = terms_->binary(Op::shl, terms_->binary(Op::bit_and, address, word_bytes - 1), 3);
  return terms_->slice(terms_->binary(Op::lshr, load({address}), shift), 7, 0);
}

void Memory::store(const Address& address, Term word, std::vector<ir::Assignment>& assignments) {
  const ir::VariableId array = words();
  assignments.push_back({array, terms_->write(system_->term(array), index_of(address.word(*terms_)), word)});
  if (is_in_local_array(address) != ir::Terms::no) mark_assigned({address.word(*terms_)}, ir::Terms::yes, assignments);
}

void Memory::mark_assigned(std::initializer_list<Term> addresses, Term condition,
                           std::vector<ir::Assignment>& assignments) {
  Term marked = system_->term(assigned_);
  for (const Term address : addresses) {
    const Term was_assigned = terms_->read(system_->term(assigned_), index_of(address));
    marked = terms_->write(marked, index_of(address), terms_->bit_or(condition, was_assigned));
  }
  assignments.push_back({assigned_, marked});
}

Term Memory::is_in_local_array(const Address& address) {
  if (!has_local_arrays()) return ir::Terms::no;
  if (address.block_size != 0) return terms_->is_constant(address.base) ? ir::Terms::no : ir::Terms::yes;
  // A base that has drifted does not show its block. The sum does, if the access is valid.
  const Term word = terms_->is_constant(address.base) ? address.base : address.word(*terms_);
  return terms_->slice(word, ir::word_width - 1, ir::word_width - 1);
}

Term Memory::is_unassigned(const Address& address) {
  const Term is_local = is_in_local_array(address);
  if (is_local == ir::Terms::no) return is_local;
  const Term is_assigned = terms_->read(system_->term(assigned_), index_of(address.word(*terms_)));
  return terms_->bit_and(is_local, terms_->bit_not(is_assigned));
}

Term Memory::is_misaligned(const Address& address) {
  return address.block_size != 0 ? ir::Terms::no : terms_->ne(terms_->slice(address.base, 2, 0), 0);
}

Term Memory::size_of_block(const Address& address) {
  if (address.block_size != 0) return constant(address.block_size);
  const Term block = terms_->slice(address.base, ir::word_width - 1, range_bits);
  if (const auto number = terms_->word(block); number && *number < initial_sizes_.size()) {
    return constant(initial_sizes_[*number]);
  }
  return terms_->read(system_->term(sizes()), block);
}

Term Memory::offset_in_block(const Address& address) {
  const Term of_base =
      address.block_size != 0
          ? constant(0)
          : terms_->add(terms_->binary(Op::bit_and, address.base, ir::all_ones(range_bits)), -middle_of_range);
  return address.offset ? terms_->add(of_base, address.offset) : of_base;
}

Term Memory::is_outside(const Address& address, Term length) {
  const Term size = size_of_block(address);
  const Term first_is_outside = terms_->ule(size, offset_in_block(address));
  if (terms_->word(length) == Word{1}) return first_is_outside;
  const Term is_too_long = terms_->ult(terms_->sub(size, offset_in_block(address)), length);
  return terms_->bit_and(terms_->ne(length, 0), terms_->bit_or(first_is_outside, is_too_long));
}

Term Memory::last_byte(Term address) {
  const Term start = terms_->sub(address, offset_in_block({address}));
  return terms_->add(start, terms_->add(size_of_block({address}), ~Word{0}));
}

Term Memory::drift(const Address& address) {
  if (!address.offset) return constant(0);
  const Term place = terms_->add(terms_->add(offset_in_block({address.base, {}, address.block_size}), middle_of_range),
                                 address.offset);
  return terms_->binary(Op::bit_and, place, ~ir::all_ones(range_bits));
}

void Memory::finish() {
  if (words_ != ir::no_id) {
    Term contents = terms_->fill(constant(0), index_bits);
    for (const auto& [address, word] : initial_words_) {
      const Term index = terms_->constant(address / word_bytes, index_bits);
      contents = terms_->write(contents, index, constant(word));
    }
    system_->variables[words_].initial = contents;
  }
  if (sizes_ != ir::no_id) {
    Term table = terms_->fill(constant(0), block_bits);
    for (Word block = 0; block < initial_sizes_.size(); ++block) {
      if (initial_sizes_[block] == 0) continue;
      const Term index = terms_->constant(block, block_bits);
      table = terms_->write(table, index, constant(initial_sizes_[block]));
    }
    system_->variables[sizes_].initial = table;
  }
  // Only the blocks of local arrays are ever emptied.
  for (const ir::VariableId array : {words_, assigned_}) {
    if (has_local_arrays() && array != ir::no_id) system_->variables[array].block_sizes = sizes_;
  }
  if (grows()) system_->variables[next_block_].initial = constant(initial_sizes_.size());
}

}  // namespace brainscan::frontends::cstar

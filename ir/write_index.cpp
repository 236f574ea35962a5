#include "ir/write_index.hpp"

#include "ir/terms.hpp"

namespace brainscan::ir {

Term WriteIndex::skip(const Terms& terms, Term write, Word offset) {
  add(terms, write);
  const Id strand = strand_of_[write.id];
  // Ids ascend along a strand, so this leaves out the writes that come after `write`.
  if (const auto later = writes_.upper_bound({strand, offset, write.id}); later != writes_.begin()) {
    const auto [its_strand, its_offset, latest] = *std::prev(later);
    if (its_strand == strand && its_offset == offset) return {latest};
  }
  return {strands_[strand - 1].below};
}

void WriteIndex::add(const Terms& terms, Term write) {
  if (strand_of_.size() <= write.id) strand_of_.resize(write.id + 1);
  const auto index_of = [&](Term term) { return terms.displaced(terms[term].args[1]); };
  const auto is_alike = [&](Term term) {
    return terms[term].op == Op::write && index_of(term).base == index_of(write).base;
  };
  std::vector<Term> missing;
  Term below = write;
  for (; is_alike(below) && strand_of_[below.id] == 0; below = terms[below].args[0]) missing.push_back(below);
  if (missing.empty()) return;

  Id strand = is_alike(below) ? strand_of_[below.id] : 0;
  if (strand == 0 || strands_[strand - 1].last != below.id) {
    strands_.push_back({below.id});
    strand = static_cast<Id>(strands_.size());
  }
  strands_[strand - 1].last = write.id;
  for (const Term added : missing) {
    strand_of_[added.id] = strand;
    writes_.emplace(strand, index_of(added).offset, added.id);
  }
}

}  // namespace brainscan::ir

#pragma once

#include <tsl/robin_map.h>

#include <deque>

#include "domains/abstract/limits.hpp"
#include "domains/abstract/summary.hpp"
#include "domains/abstraction.hpp"
#include "domains/heap/blocks.hpp"
#include "domains/value.hpp"

namespace brainscan::domains {

/// What the states of one interval search share. A shadow is a term here, over leaves that each stand for some word
/// of a set. The set that a leaf is made with never changes; a state that knows better says so in its `Facts`.
class Arena {
 public:
  using Thresholds = std::vector<ir::Word>;

  /// `abstraction` must outlive it.
  Arena(const Abstraction& abstraction, Relations kept) : domain(abstraction), relations(kept) {}

  /// A new leaf for some word of `set`, or the only one.
  Value some(const IntervalSet& set);
  /// A new leaf for any value. All unknown values of a width above 64 share one, which no term is built on.
  Value any(ir::Width width);
  [[nodiscard]] const IntervalSet& declared_set(ir::Term leaf) const { return leaves_[terms[leaf].value - 1]; }
  [[nodiscard]] bool is_leaf(ir::Term term) const { return terms[term].op == ir::Op::variable; }

  ir::Term term_of(Value value, ir::Width width) {
    return value.shadow ? value.shadow : terms.constant(value.word, width);
  }
  [[nodiscard]] Value value_of(ir::Term term) const {
    const std::optional word = terms.word(term);
    return word ? Value{*word} : Value{0, term};
  }
  [[nodiscard]] unsigned depth(ir::Term term);
  /// Whether a named block's number is part of the term, other than in a condition. Needs `blocks`.
  [[nodiscard]] bool holds_block(ir::Term term);

  /// Notes that the program has compared `term` with `word`. Widening stops at such words (Simon and King, 2006).
  void add_threshold(ir::Term term, ir::Word word);
  [[nodiscard]] Thresholds thresholds(ir::Term term) const;

  /// A handle for `Memory::base`.
  ir::Term keep(Summary summary);
  [[nodiscard]] const Summary& summary(ir::Term base) const { return summaries_[base.id - 1]; }

  [[nodiscard]] bool is_relational() const { return relations != Relations::none; }
  /// Roughly the memory in use.
  [[nodiscard]] std::size_t bytes() const {
    return terms.size() * 2 * sizeof(ir::Node) + leaves_.size() * sizeof(IntervalSet);
  }

  ir::Terms terms;
  const Abstraction& domain;
  const Relations relations;
  /// Set if blocks are known by their allocation sites.
  std::optional<Blocks> blocks;
  /// Up to this number of indexes, a store makes each element a choice, and loses nothing.
  ir::Word most_exact_stores = 32;
  /// The effort so far, in units of about one operation on sets. Budgets count this, so results never depend on time.
  std::uint64_t work = 0;

 private:
  std::deque<IntervalSet> leaves_;
  std::deque<Summary> summaries_;
  std::vector<std::uint16_t> depths_;
  std::vector<bool> holds_block_;
  tsl::robin_map<ir::Term, Thresholds> thresholds_;
};

}  // namespace brainscan::domains

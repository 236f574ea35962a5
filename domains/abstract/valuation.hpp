#pragma once

#include "domains/abstract/arena.hpp"
#include "domains/abstract/facts.hpp"

namespace brainscan::domains {

/// The sets of terms under one state's facts. A set is evaluated forwards from the leaves, and an assumption narrows
/// backwards into them.
class Valuation {
 public:
  /// `arena` must outlive it.
  explicit Valuation(Arena& arena, Facts facts = {}) : arena_(&arena), facts_(std::move(facts)) {}

  [[nodiscard]] Arena& arena() const { return *arena_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }
  /// Starts again with `facts`, and gives the old ones.
  Facts exchange(Facts facts);

  /// An empty set shows that the facts contradict each other.
  IntervalSet set_of(ir::Term term);
  IntervalSet set_of(Value value, ir::Width width) {
    return value.shadow ? set_of(value.shadow) : IntervalSet::exactly(value.word, width);
  }
  /// Slower, and exact for a term over one small leaf.
  IntervalSet tight_set_of(Value value, ir::Width width);
  /// What the sets of a term's operands allow, whatever is known of the term itself.
  IntervalSet set_from_operands(ir::Term term);
  /// `term` as a value, or a new leaf in its place if it is too deep.
  Value shallow(ir::Term term);
  /// The leaves that `term` still depends on, or the first `most` of them.
  std::vector<ir::Term> open_leaves(ir::Term term, std::size_t most);

  /// Each of these gives false if no run is left, and the valuation is then of no more use.
  [[nodiscard]] bool assume(ir::Term term, const IntervalSet& set);
  [[nodiscard]] bool assume(Value condition, bool holds);
  /// Narrows from a fact again, now that more may be known of its operands.
  [[nodiscard]] bool revisit(ir::Term term);

  /// Whether an assumption has left only one word for a term that is more than a truth value.
  bool has_pinned = false;
  /// Whether a term's set may draw on facts about terms that are not its parts, if the arena is relational.
  bool follows_relations = true;

 private:
  IntervalSet relate(const ir::Node& comparison);
  bool assume(ir::Term term, const IntervalSet& set, bool insists);
  bool narrow(ir::Term term, const IntervalSet& wanted, bool insists = false);
  bool narrow_choice(ir::Term term, const IntervalSet& set);
  bool narrow_operation(ir::Term term, const IntervalSet& set);
  void record(ir::Term term, const IntervalSet& set);
  void forget_sets();

  Arena* arena_;
  Facts facts_;
  tsl::robin_map<ir::Term, IntervalSet> sets_;
  /// These belong to the assumption under way.
  int narrowings_left_ = 0;
  bool has_reached_leaves_only_ = true;
};

}  // namespace brainscan::domains

#pragma once

#include "domains/abstract/arena.hpp"
#include "domains/abstract/facts.hpp"

namespace brainscan::domains {

class IntegerView;

/// The sets of terms under one state's facts. A set is evaluated forwards from the leaves, and an assumption narrows
/// backwards into them.
class Valuation {
 public:
  /// `arena` must outlive it.
  explicit Valuation(Arena& arena, Facts facts = {});
  Valuation(const Valuation&) = delete;
  Valuation& operator=(const Valuation&) = delete;
  ~Valuation();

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

  /// The facts as linear inequalities, until they change. Use it only `WithoutRelations`.
  IntegerView& integers();

  /// Each of these gives false if no run is left, and the valuation is then of no more use.
  [[nodiscard]] bool assume(ir::Term term, const IntervalSet& set);
  [[nodiscard]] bool assume(Value condition, bool holds);
  /// Narrows from a fact again, now that more may be known of its operands.
  [[nodiscard]] bool revisit(ir::Term term);

  /// Whether an assumption has left only one word for a term that is more than a truth value.
  bool has_pinned = false;

 private:
  friend class WithoutRelations;

  [[nodiscard]] bool has_octagons() const { return arena_->relations == Relations::octagons && follows_relations_; }
  IntervalSet set_by_relations(ir::Term term);
  IntervalSet relate(const ir::Node& comparison);
  bool narrow_by_table(ir::Term term, const IntervalSet& set);
  bool narrow_by_inequalities();
  bool narrow_short_version(const ir::Node& wide, const IntervalSet& set);
  bool assume(ir::Term term, const IntervalSet& set, bool insists);
  bool narrow(ir::Term term, const IntervalSet& wanted, bool insists = false);
  bool narrow_choice(ir::Term term, const IntervalSet& set);
  bool narrow_operation(ir::Term term, const IntervalSet& set);
  void record(ir::Term term, const IntervalSet& set);
  void forget_sets();

  Arena* arena_;
  Facts facts_;
  tsl::robin_map<ir::Term, IntervalSet> sets_;
  std::unique_ptr<IntegerView> integers_;
  bool follows_relations_ = true;
  /// These belong to the assumption under way.
  int narrowings_left_ = 0;
  bool has_reached_leaves_only_ = true;
};

/// Relations lead to terms that are not operands, so following them within each other could go round in circles. While
/// this lives, the valuation does not follow them.
class WithoutRelations {
 public:
  explicit WithoutRelations(Valuation& valuation)
      : valuation_(valuation), before_(std::exchange(valuation.follows_relations_, false)) {}
  WithoutRelations(const WithoutRelations&) = delete;
  WithoutRelations& operator=(const WithoutRelations&) = delete;
  ~WithoutRelations() { valuation_.follows_relations_ = before_; }

 private:
  Valuation& valuation_;
  bool before_;
};

}  // namespace brainscan::domains

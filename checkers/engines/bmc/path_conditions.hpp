#pragma once

#include <deque>

#include "checkers/engines/symbolic/context.hpp"

namespace brainscan::checkers {

/// The condition under which a run is in some state, as a list of conjuncts. Runs that forked share the front of it.
struct PathCondition {
  const PathCondition* parent = nullptr;
  std::uint32_t depth = 0;
  std::uint32_t age = 0;
  ir::Term last = ir::Terms::yes;
  ir::Term whole = ir::Terms::yes;
  /// If the last conjunct depends on one atom: the values that the whole path leaves it, or more.
  ir::Term atom;
  Tables::Lanes lanes;
  const PathCondition* about_another_atom = nullptr;
  /// Every conjunct depends on one atom, so the tables have already found it almost surely satisfiable.
  bool has_only_atoms = true;
  mutable bool is_feasible = false;  ///< A model has been found for it.
};

/// Makes path conditions, and owns them.
class PathConditions {
 public:
  struct Junction {
    const PathCondition* either;
    ir::Term is_first;  ///< Tells the two apart, given that one of them holds.
  };

  explicit PathConditions(SymbolicContext& context) : terms_(context.terms), tables_(context.tables), paths_(1) {}

  [[nodiscard]] const PathCondition* start() const { return &paths_.front(); }
  /// Null if the tables or the simplifier rule the condition out, and `path` itself if they show it to hold.
  const PathCondition* assume(const PathCondition* path, ir::Term condition);
  /// The two must exclude each other.
  Junction join(const PathCondition* first, const PathCondition* second);
  /// The values that the path leaves an atom, or more.
  [[nodiscard]] static Tables::Lanes lanes_of(const PathCondition* path, ir::Term atom);

  /// Forgets the paths made since `size()` was `size`.
  [[nodiscard]] std::size_t size() const { return paths_.size(); }
  void truncate(std::size_t size) { paths_.resize(size); }

 private:
  ir::Term since(const PathCondition* path, const PathCondition* ancestor);

  ir::Terms& terms_;
  Tables& tables_;
  std::deque<PathCondition> paths_;
};

}  // namespace brainscan::checkers

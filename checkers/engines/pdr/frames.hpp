#pragma once

#include "checkers/engines/pdr/netlist.hpp"
#include "solvers/gates/sat.hpp"

namespace brainscan::checkers {

/// Sets of states F0, F1, ... where F0 is the initial states, and each set holds the one before and all its successors.
/// A lemma is a cube that is excluded from the sets up to its level. Queries throw solvers::Stopped, and
/// leave the frames as they were.
class Frames {
 public:
  /// The netlist must outlive the frames.
  Frames(Netlist& netlist, std::function<bool()> should_stop);

  /// The highest level.
  [[nodiscard]] std::size_t top() const { return levels_.size() - 1; }
  void extend() { levels_.emplace_back(); }

  /// Those that are not known to hold at the next level.
  [[nodiscard]] const std::vector<Cube>& lemmas(std::size_t level) const { return levels_[level].lemmas; }
  /// All that hold at the level.
  [[nodiscard]] std::vector<Cube> lemmas_from(std::size_t level) const;
  /// Whether a single lemma excludes the cube from the level.
  [[nodiscard]] bool excludes(std::size_t level, const Cube& cube) const;
  /// Levels below `first_new` have the lemma already.
  void add_lemma(std::size_t level, const Cube& cube, std::size_t first_new = 1);

  /// Whether `wire` holds in some state of the level.
  bool can_hold(std::size_t level, Wire wire);
  /// Whether a state of the level that is outside the cube has a successor in it. The cube may be in any order: the
  /// wires that come first are the likeliest to be in `needed_part`.
  bool can_enter(std::size_t level, const Bus& cube);
  /// After either said yes: makes the netlist simulate what was found.
  void simulate_answer();
  /// After `can_enter` said no: a part of the cube for which it says no too. Like the cube, it holds no initial state.
  [[nodiscard]] Cube needed_part(const Bus& cube) const;

  [[nodiscard]] std::uint64_t queries() const { return queries_; }

 private:
  struct Level {
    std::vector<Cube> lemmas;
    std::unique_ptr<solvers::Sat> sat;
    std::vector<Bus> pending;  ///< Clauses that `sat` gets with its next query, so that adding a lemma cannot throw.
    std::size_t queries = 0;
  };

  solvers::Sat& sat_at(std::size_t level);
  bool ask(std::size_t level, const Bus& assumptions, const Bus& alternatives);

  Netlist* netlist_;
  std::function<bool()> should_stop_;
  std::vector<Level> levels_;
  std::size_t last_asked_ = 0;
  std::uint64_t queries_ = 0;
};

[[nodiscard]] Bus negated(Bus wires);

}  // namespace brainscan::checkers

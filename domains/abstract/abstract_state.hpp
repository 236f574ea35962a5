#pragma once

#include <boost/container/flat_set.hpp>
#include <functional>

#include "domains/abstract/history.hpp"
#include "domains/abstract/program_info.hpp"
#include "domains/abstract/valuation.hpp"
#include "domains/state.hpp"

namespace brainscan::domains {

/// What the states of one search share.
struct StateSpace {
  ProgramInfo& info;
  Arena arena;
  History history;
};

/// A variable or an element of an array.
struct Slot {
  static constexpr std::uint32_t scalar = ir::no_id;

  std::uint32_t array = scalar;  ///< An index into `State::arrays`.
  ir::Word index = 0;            ///< The element's, or the variable's id.

  [[nodiscard]] bool is_scalar() const { return array == scalar; }
  friend bool operator<(Slot a, Slot b) { return std::pair{a.array, a.index} < std::pair{b.array, b.index}; }
};

/// Just before the tape's stored cell `at`, there are any number of copies of `pattern`, or none.
struct Gap {
  ir::Word at = 0;
  std::vector<Contents> pattern;
};

/// How a state came to stand for more runs than there are, in ascending severity.
enum class Loss : std::uint8_t {
  none,
  joined,
  widened,
  blocks_summarised,
  tape_folded,
  recursion_summarised,
  keys_dropped
};

/// A set of runs on arrival at a location: those that some choice of words for its leaves gives, among the choices that
/// make all its facts true. States are a `Lattice` if they are tidy, at one location, with the same gaps.
struct AbstractState {
  StateSpace* space = nullptr;
  /// If the tape has gaps, its cursor is the concrete index of a stored cell between them.
  State machine;
  Facts facts;
  std::optional<Gap> left_gap;
  std::optional<Gap> right_gap;
  /// The names that stand for some block.
  boost::container::flat_set<BlockName> blocks;
  /// The input has certainly ended. Otherwise it may end at any read.
  bool has_input_ended = false;
  /// `machine.calls` does not tell where returns go.
  bool has_lost_calls = false;

  // No proof rests on the rest.
  History::Place history = History::start;
  Loss loss = Loss::none;
  ir::LocationId lost_at = ir::no_id;
  /// The widening that gave this state has made some set larger than a join would have.
  bool was_widened = false;

  [[nodiscard]] ir::LocationId location() const { return machine.location; }
  [[nodiscard]] bool covers(const AbstractState& specific) const;

  /// The latest of the worst losses is the one to report.
  void lose(Loss how) {
    if (how < loss) return;
    loss = how;
    lost_at = location();
  }
};

struct Widening {
  /// How often the old state has been widened. Thresholds and then relations are given up, which forces an end.
  unsigned round = 0;
  /// If set: a set that an earlier search found to hold for a slot, or null. Widening goes no further than that.
  std::function<const IntervalSet*(Slot)> limit;
};

/// The result of both is tidy, and has the history of `old`.
[[nodiscard]] AbstractState join(const AbstractState& old, const AbstractState& next);
[[nodiscard]] AbstractState widen(const AbstractState& old, const AbstractState& next, const Widening& widening = {});

static_assert(Lattice<AbstractState>);

/// How much joining `next` into `old` would lose: mostly, the number of bare words that would become sets.
[[nodiscard]] std::size_t distance(const AbstractState& old, const AbstractState& next);

/// Readies a state for being stored or compared: clears what is dead, keeps each variable within its limit, and forgets
/// the stale facts.
void tidy(AbstractState& state);

/// Forgets the facts about leaves that the state no longer holds.
void forget_stale_facts(AbstractState& state);

}  // namespace brainscan::domains

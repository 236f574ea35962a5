#include "checkers/induction/pdr/pdr.hpp"

#include <algorithm>
#include <queue>
#include <set>

#include "checkers/induction/pdr/array_abstraction.hpp"
#include "checkers/induction/pdr/frames.hpp"

namespace brainscan::checkers::induction {
namespace {

/// How many states that stand in the way of a shorter lemma are excluded first, for each wire to be dropped.
constexpr unsigned most_obstacles = 3;

/// States from which a goal fails: with these inputs each leads into the successor, or fails it if there is none.
struct Obligation {
  Cube cube;
  Bus true_inputs;
  std::optional<std::size_t> successor;
};

class Pdr {
 public:
  Pdr(Machine& machine, Ledger& ledger, bool is_exact)
      : machine_(&machine),
        ledger_(&ledger),
        is_exact_(is_exact),
        should_stop_([&ledger] { return ledger.should_stop(); }),
        netlist_(machine, should_stop_),
        frames_(netlist_, should_stop_),
        activity_(netlist_.circuit.size()) {}
  Pdr(const Pdr&) = delete;
  Pdr& operator=(const Pdr&) = delete;

  ~Pdr() {
    ledger_->board().count("PDR frames", frames_.top());
    ledger_->board().count("PDR queries", frames_.queries());
  }

  void run() {
    while (!open_goals().empty()) {
      for (const std::size_t goal : open_goals()) clear_top_frame(goal);
      frames_.extend();
      if (const auto level = propagate()) return conclude(*level);
    }
  }

 private:
  [[nodiscard]] std::vector<std::size_t> open_goals() const {
    std::vector<std::size_t> goals = ledger_->open_goals();
    std::erase_if(goals, [&](std::size_t goal) { return abandoned_.contains(goal); });
    return goals;
  }

  /// Excludes the goal's failures from the highest frame, or finds a run to one.
  void clear_top_frame(std::size_t goal) {
    const Wire failure = netlist_.failures[goal];
    while (frames_.can_hold(frames_.top(), failure)) {
      obligations_.clear();
      add_obligation({failure}, std::nullopt);
      if (discharge()) continue;
      if (is_exact_) return ledger_->refute({goal}, *machine_, run_from_last_obligation());
      abandoned_.insert(goal);
      return;
    }
  }

  Cube cube_of_answer(Bus consequences) {
    frames_.simulate_answer();
    return netlist_.justify(std::move(consequences));
  }

  Bus next_of(Cube cube) const {
    for (Wire& latch : cube) latch = netlist_.next(latch);
    return cube;
  }

  void add_obligation(Bus consequences, std::optional<std::size_t> successor) {
    Cube cube = cube_of_answer(std::move(consequences));
    obligations_.push_back({std::move(cube), netlist_.true_inputs(), successor});
  }

  /// Gives false if the last obligation holds an initial state.
  bool discharge() {
    // The lowest level first, and within it the newest.
    using Entry = std::pair<std::size_t, std::size_t>;
    const auto is_later = [](Entry a, Entry b) { return a.first != b.first ? a.first > b.first : a.second < b.second; };
    std::priority_queue<Entry, std::vector<Entry>, decltype(is_later)> queue;
    queue.emplace(frames_.top(), 0);
    while (netlist_.excludes_initial_states(obligations_.back().cube)) {
      if (queue.empty()) return true;
      auto [level, at] = queue.top();
      const Cube cube = obligations_[at].cube;
      if (!frames_.excludes(level, cube)) {
        if (can_enter(level - 1, cube)) {
          add_obligation(next_of(cube), at);
          queue.emplace(level - 1, obligations_.size() - 1);
          continue;
        }
        level = learn(level, frames_.needed_part(cube), true);
      }
      queue.pop();
      // Trying again at the next level finds runs that are longer than there are frames.
      if (level < frames_.top()) queue.emplace(level + 1, at);
    }
    return false;
  }

  /// Asks with the latches first that lemmas have used most, which keeps lemmas alike.
  bool can_enter(std::size_t level, Cube cube) {
    std::ranges::stable_sort(cube, std::greater{}, [&](Wire latch) { return activity_[latch.gate()]; });
    return frames_.can_enter(level, cube);
  }

  /// Makes a lemma of a cube that cannot be entered from the level below. Gives the highest level at which it holds.
  std::size_t learn(std::size_t level, Cube cube, bool removes_obstacles) {
    shorten(level, cube, removes_obstacles);
    for (; level < frames_.top() && !can_enter(level, cube); ++level) cube = frames_.needed_part(cube);
    frames_.add_lemma(level, cube);
    bump_ *= 1.01;
    for (const Wire latch : cube) activity_[latch.gate()] += bump_;
    if (bump_ > 1e100) {
      for (double& activity : activity_) activity /= bump_;
      bump_ = 1;
    }
    return level;
  }

  void shorten(std::size_t level, Cube& cube, bool removes_obstacles) {
    Bus order = cube;
    std::ranges::stable_sort(order, {}, [&](Wire latch) { return activity_[latch.gate()]; });
    Bus kept;
    for (const Wire latch : order) {
      Cube shorter = cube;
      if (std::erase(shorter, latch) == 0) continue;
      if (make_inductive(level, shorter, kept, removes_obstacles ? most_obstacles : 0)) {
        cube = std::move(shorter);
      } else {
        kept.push_back(latch);
      }
    }
  }

  /// Looks for a part of the cube, with all of `kept`, that cannot be entered. A state that enters it is excluded if
  /// that is easy, and otherwise taken into the cube (Hassan, Bradley and Somenzi, 2013).
  bool make_inductive(std::size_t level, Cube& cube, const Bus& kept, unsigned obstacles_left) {
    const bool takes_in_obstacles = obstacles_left > 0;
    while (netlist_.excludes_initial_states(cube)) {
      if (!can_enter(level - 1, cube)) {
        cube = frames_.needed_part(cube);
        return true;
      }
      if (!takes_in_obstacles) return false;
      const Cube obstacle = cube_of_answer(next_of(cube));
      if (obstacles_left > 0 && level > 1 && netlist_.excludes_initial_states(obstacle) &&
          !can_enter(level - 2, obstacle)) {
        --obstacles_left;
        learn(level - 1, frames_.needed_part(obstacle), false);
        continue;
      }
      const auto is_lost = [&](Wire latch) { return !netlist_.value(latch); };
      if (std::ranges::any_of(kept, is_lost) || std::erase_if(cube, is_lost) == 0) return false;
    }
    return false;
  }

  /// Moves lemmas up where they hold there too. Gives a level whose frame equals the next, and so is inductive.
  std::optional<std::size_t> propagate() {
    for (std::size_t level = 1; level < frames_.top(); ++level) {
      const std::vector<Cube> lemmas = frames_.lemmas(level);
      for (const Cube& lemma : lemmas) {
        if (std::ranges::count(frames_.lemmas(level), lemma) == 0 || can_enter(level, lemma)) continue;
        const Cube part = frames_.needed_part(lemma);
        frames_.add_lemma(level + 1, part, part == lemma ? level + 1 : 1);
      }
      if (frames_.lemmas(level).empty()) return level;
    }
    return std::nullopt;
  }

  /// Checks the invariant with a solver that has seen nothing else, so that no slip in the search can yield `safe`.
  void conclude(std::size_t level) {
    std::vector<Cube> invariant;
    for (; level <= frames_.top(); ++level) std::ranges::copy(frames_.lemmas(level), std::back_inserter(invariant));
    solvers::Sat sat(netlist_.circuit, should_stop_, solvers::Sat::Workload::many_easy_queries);
    sat.require(netlist_.constraint);
    for (const Cube& lemma : invariant) sat.require_any(negated(lemma));
    const auto can_hold = [&](const Bus& wires) {
      const solvers::Answer answer = sat.solve(wires);
      if (answer == solvers::Answer::unknown) throw solvers::Stopped{};
      return answer == solvers::Answer::satisfiable;
    };
    const std::vector<std::size_t> goals = open_goals();
    const auto is_broken = [&](const Cube& lemma) {
      return !netlist_.excludes_initial_states(lemma) || can_hold(next_of(lemma));
    };
    if (std::ranges::any_of(invariant, is_broken) ||
        std::ranges::any_of(goals, [&](std::size_t goal) { return can_hold({netlist_.failures[goal]}); })) {
      throw InternalError("the invariant found by PDR does not hold");
    }
    ledger_->prove(goals);
  }

  Run run_from_last_obligation() {
    Bus true_wires = obligations_.back().cube;
    std::ranges::copy(netlist_.initial, std::back_inserter(true_wires));
    Run run;
    for (std::optional at = obligations_.size() - 1; at; at = obligations_[*at].successor) {
      std::ranges::copy(obligations_[*at].true_inputs, std::back_inserter(true_wires));
      std::ranges::sort(true_wires);
      netlist_.simulate([&](Wire wire) { return std::ranges::binary_search(true_wires, wire); });
      run.push_back(netlist_.leaf_values());
      true_wires.clear();
      std::ranges::copy_if(netlist_.latches, std::back_inserter(true_wires),
                           [&](Wire latch) { return netlist_.value(netlist_.next(latch)); });
    }
    return run;
  }

  Machine* machine_;
  Ledger* ledger_;
  bool is_exact_;
  /// The goals that fail in a machine that is not exact.
  std::set<std::size_t> abandoned_;
  std::function<bool()> should_stop_;
  Netlist netlist_;
  Frames frames_;
  std::vector<Obligation> obligations_;
  /// By gate: how often a latch has been in lemmas, recent ones counting more.
  std::vector<double> activity_;
  double bump_ = 1;
};

}  // namespace

void run_pdr(Machine machine, Ledger& ledger) {
  const bool is_exact = !abstract_arrays(machine);
  try {
    Pdr(machine, ledger, is_exact).run();
  } catch (const solvers::Stopped&) {
    return;
  }
}

}  // namespace brainscan::checkers::induction

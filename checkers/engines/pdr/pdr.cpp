#include "checkers/engines/pdr/pdr.hpp"

#include <algorithm>
#include <queue>
#include <set>

#include "checkers/engines/induction/prover.hpp"
#include "checkers/engines/pdr/array_abstraction.hpp"
#include "checkers/engines/pdr/frames.hpp"
#include "checkers/engines/pdr/tuning.hpp"
#include "ir/loops.hpp"

namespace brainscan::checkers {
namespace {

/// States from which a goal fails: with these inputs each leads into the successor, or fails it if there is none.
struct Obligation {
  Cube cube;
  Bus true_inputs;
  std::optional<std::size_t> successor;
};

/// An obligation's level and its number. The lowest level comes first, and within it the newest.
using Entry = std::pair<std::size_t, std::size_t>;
struct IsLater {
  bool operator()(Entry a, Entry b) const { return a.first != b.first ? a.first > b.first : a.second < b.second; }
};

class Pdr final : public Prover {
 public:
  explicit Pdr(ProofTask& task)
      : task_(&task),
        is_initial_(task.relation.are_initial(task.relation.states_behind(task.relation.roots()))),
        is_exact_(!abstract_arrays(task.relation)),
        netlist_(task.relation, task.should_stop),
        frames_(netlist_, task.should_stop),
        activity_(netlist_.circuit.size()) {}

  /// Works on an obligation, or looks for a goal's failure in the top frame. Once there is none, it adds a frame and
  /// moves the lemmas up, one level at a time.
  bool step() override {
    const std::vector<std::size_t> goals = open_goals();
    if (goals.empty()) return false;
    if (!queue_.empty()) {
      discharge();
    } else if (propagated_level_) {
      return propagate();
    } else if (const auto next = std::ranges::lower_bound(goals, goal_); next != goals.end()) {
      goal_ = *next;
      find_failure();
    } else {
      frames_.extend();
      propagated_level_ = 1;
      goal_ = 0;
    }
    return true;
  }

  void post_statistics() const override {
    task_->store.count("PDR frames", frames_.top());
    task_->store.count("PDR queries", frames_.queries());
  }

 private:
  [[nodiscard]] std::vector<std::size_t> open_goals() const {
    std::vector<std::size_t> goals = task_->open_goals();
    std::erase_if(goals, [&](std::size_t goal) { return abandoned_.contains(goal); });
    return goals;
  }

  void find_failure() {
    const Wire failure = netlist_.failures[goal_];
    if (!frames_.can_hold(frames_.top(), failure)) {
      ++goal_;
      return;
    }
    obligations_.clear();
    add_obligation(frames_.top(), {failure}, std::nullopt);
  }

  Cube cube_of_answer(Bus consequences) {
    frames_.simulate_answer();
    return netlist_.justify(std::move(consequences));
  }

  Bus next_of(Cube cube) const {
    for (Wire& latch : cube) latch = netlist_.next(latch);
    return cube;
  }

  /// One that holds an initial state is the start of a counterexample.
  void add_obligation(std::size_t level, Bus consequences, std::optional<std::size_t> successor) {
    Cube cube = cube_of_answer(std::move(consequences));
    obligations_.push_back({std::move(cube), netlist_.true_inputs(), successor});
    if (netlist_.excludes_initial_states(obligations_.back().cube))
      return queue_.emplace(level, obligations_.size() - 1);
    queue_ = {};
    if (is_exact_) return task_->refute({goal_}, run_from_last_obligation());
    abandoned_.insert(goal_);
  }

  /// Excludes the first obligation from its level, or finds a predecessor of it.
  void discharge() {
    auto [level, at] = queue_.top();
    const Cube cube = obligations_[at].cube;
    if (!frames_.excludes(level, cube)) {
      if (can_enter(level - 1, cube)) return add_obligation(level - 1, next_of(cube), at);
      level = learn(level, frames_.needed_part(cube), true);
    }
    queue_.pop();
    // Trying again at the next level finds runs that are longer than there are frames.
    if (level < frames_.top()) queue_.emplace(level + 1, at);
  }

  /// Asks with the latches first that lemmas have used most, which keeps lemmas alike.
  bool can_enter(std::size_t level, Cube cube) {
    std::ranges::stable_sort(cube, std::greater{}, [&](Wire latch) { return activity_[latch.gate()]; });
    return frames_.can_enter(level, cube);
  }

  /// Makes a lemma of a cube that cannot be entered from the level below. Gives the highest level at which it holds.
  std::size_t learn(std::size_t level, Cube cube, bool removes_ctgs) {
    shorten(level, cube, removes_ctgs);
    for (; level < frames_.top() && !can_enter(level, cube); ++level) cube = frames_.needed_part(cube);
    frames_.add_lemma(level, cube);
    bump_ *= pdr_tuning.activity_growth;
    for (const Wire latch : cube) activity_[latch.gate()] += bump_;
    if (bump_ > 1e100) {
      for (double& activity : activity_) activity /= bump_;
      bump_ = 1;
    }
    return level;
  }

  void shorten(std::size_t level, Cube& cube, bool removes_ctgs) {
    Bus order = cube;
    std::ranges::stable_sort(order, {}, [&](Wire latch) { return activity_[latch.gate()]; });
    Bus kept;
    for (const Wire latch : order) {
      Cube shorter = cube;
      if (std::erase(shorter, latch) == 0) continue;
      if (make_inductive(level, shorter, kept, removes_ctgs ? pdr_tuning.most_ctgs : 0)) {
        cube = std::move(shorter);
      } else {
        kept.push_back(latch);
      }
    }
  }

  /// Looks for a part of the cube, with all of `kept`, that cannot be entered. A state that enters it, a CTG, is
  /// excluded if that is easy, and otherwise taken into the cube (Hassan, Bradley and Somenzi, 2013).
  bool make_inductive(std::size_t level, Cube& cube, const Bus& kept, unsigned ctgs_left) {
    const bool takes_in_ctgs = ctgs_left > 0;
    while (netlist_.excludes_initial_states(cube)) {
      if (!can_enter(level - 1, cube)) {
        cube = frames_.needed_part(cube);
        return true;
      }
      if (!takes_in_ctgs) return false;
      const Cube ctg = cube_of_answer(next_of(cube));
      if (ctgs_left > 0 && level > 1 && netlist_.excludes_initial_states(ctg) && !can_enter(level - 2, ctg)) {
        --ctgs_left;
        learn(level - 1, frames_.needed_part(ctg), false);
        continue;
      }
      const auto is_lost = [&](Wire latch) { return !netlist_.value(latch); };
      if (std::ranges::any_of(kept, is_lost) || std::erase_if(cube, is_lost) == 0) return false;
    }
    return false;
  }

  /// Moves a level's lemmas up where they hold there too. If none is left, its frame equals the next, and so is
  /// inductive. Gives whether there is more to do.
  bool propagate() {
    const std::size_t level = *propagated_level_;
    if (level >= frames_.top()) {
      propagated_level_.reset();
      return true;
    }
    for (const Cube& lemma : std::vector(frames_.lemmas(level))) {
      if (std::ranges::count(frames_.lemmas(level), lemma) == 0 || can_enter(level, lemma)) continue;
      const Cube part = frames_.needed_part(lemma);
      frames_.add_lemma(level + 1, part, part == lemma ? level + 1 : 1);
    }
    if (frames_.lemmas(level).empty()) {
      conclude(frames_.lemmas_from(level));
      return false;
    }
    ++*propagated_level_;
    return true;
  }

  /// Checks the invariant with a solver that has seen nothing else, so that no slip in the search can yield `safe`.
  void conclude(const std::vector<Cube>& invariant) {
    solvers::Sat sat(netlist_.circuit, task_->should_stop, solvers::Sat::Workload::many_easy_queries);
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
    // A lemma may speak of a program's state away from its cut point, where other provers give it other values.
    const ir::Term holds = netlist_.outside(invariant, is_initial_);
    task_->store.program().is_hardware_model ? task_->prove_by(holds, goals) : task_->prove_by_own(holds, goals, true);
  }

  Counterexample run_from_last_obligation() {
    Bus true_wires = obligations_.back().cube;
    std::ranges::copy(netlist_.initial, std::back_inserter(true_wires));
    Counterexample run;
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

  ProofTask* task_;
  ir::Term is_initial_;
  bool is_exact_;
  /// The goals that fail in a relation that is not exact.
  std::set<std::size_t> abandoned_;
  Netlist netlist_;
  Frames frames_;
  std::vector<Obligation> obligations_;
  std::priority_queue<Entry, std::vector<Entry>, IsLater> queue_;
  std::size_t goal_ = 0;  ///< Those before it cannot fail in the top frame.
  std::optional<std::size_t> propagated_level_;
  /// By gate: how often a latch has been in lemmas, recent ones counting more.
  std::vector<double> activity_;
  double bump_ = 1;
};

}  // namespace

std::unique_ptr<EngineBase> make_pdr(ResultStore& store) { return make_prover<Pdr>(store, Role::needs_invariants); }

}  // namespace brainscan::checkers

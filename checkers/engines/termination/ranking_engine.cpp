#include "checkers/engines/termination/ranking_engine.hpp"

#include <deque>
#include <numeric>

#include "checkers/engines/termination/ranking.hpp"
#include "checkers/engines/termination/tuning.hpp"
#include "checkers/proofs/relation/tuning.hpp"
#include "solvers/stopper.hpp"

// An endless run has an outermost loop or recursion that it never leaves and whose head it passes again and again. The
// heads around a cut point are cut points too, so from some time on its rounds are those of that one's scope.
namespace brainscan::checkers {
namespace {

/// The name of a variable that a loop both changes and tests.
std::string counter_of(const ir::System& system, const ir::Loops& loops, ir::LocationId head) {
  std::vector<ir::Term> guards;
  std::set<ir::Term> assigned;
  for (const ir::LocationId location : loops.body_of(head)) {
    for (const ir::Edge& edge : system.locations[location].edges) {
      if (edge.target != ir::no_id && !loops.holds(head, edge.target)) guards.push_back(edge.guard);
      for (const ir::Assignment& assignment : edge.assignments) assigned.insert(system.term(assignment.variable));
    }
  }
  for (const ir::Term leaf : ir::leaves(system.terms, guards)) {
    const ir::Variable& variable = system.variables[system.terms[leaf].value];
    if (!assigned.contains(leaf) || variable.is_hidden) continue;
    if (variable.cursor != ir::no_id) return "`" + variable.name + "[" + system.variables[variable.cursor].name + "]`";
    if (variable.sort.is_word()) return "`" + variable.name + "`";
  }
  return "a word";
}

class RankingEngine final : public EngineBase {
 public:
  explicit RankingEngine(ResultStore& store) : store_(store), nest_(store.plain()), loops_(store.program().system) {}

  Progress work(const Slice& slice) override {
    slice_ = &slice;
    const auto relation = store_.relation();
    if (relation == nullptr) return Progress::waiting;
    if (const auto invariants = store_.inductive_invariants();
        !task_ || task_->original() != relation.get() || invariants.size() != known_invariants_)
      start(relation, invariants);
    try {
      for (bool is_over = false; !is_over && !jobs_.empty() && follows_all_jumps(); is_over = slice.is_over()) step();
    } catch (const solvers::Stopped&) {
      return Progress::more_to_do;
    }
    post_what_ends();
    return jobs_.empty() ? Progress::waiting : Progress::more_to_do;
  }

  /// Until it has tried each loop once, it is the engine most likely to decide.
  [[nodiscard]] double share() const override {
    return !jobs_.empty() && jobs_.front().effort == ranking_tuning.first_effort ? ranking_tuning.first_share : 1;
  }

 private:
  /// Shows for some checks that no run goes round their own cycles for ever.
  struct Job {
    std::vector<ir::CheckId> checks;
    std::vector<LoopScope> scopes;  ///< Those that are left.
    std::uint64_t effort = ranking_tuning.first_effort;
    std::shared_ptr<RelationRanks> ranks;
    std::string why;
  };

  void start(const std::shared_ptr<const TransitionRelation>& original,
             const std::vector<std::shared_ptr<const InductiveInvariant>>& invariants) {
    ranking_.reset();
    TransitionRelation& relation = task_.emplace(store_, original, [this] { return slice_->is_overdue(); }).relation;
    for (const auto& invariant : invariants) {
      if (invariant->relation == original) relation.assume(invariant->in(relation.terms));
    }
    known_invariants_ = invariants.size();
    rounds_.emplace(relation);
    has_checked_jumps_ = false;
    jobs_.clear();
    const std::set<ir::CheckId> obscured = checks_with_other_heads();
    Job whole;
    for (ir::CheckId check = 0; check < store_.plain().checks.size(); ++check) {
      if (!store_.plain().checks[check].is_loop() || finite_.contains(check)) continue;
      whole.checks.push_back(check);
      if (!obscured.contains(check) && (store_.program().trusts_returns || has_only_plain_jumps(check)))
        jobs_.push_back({{check}, scopes_of(relation, store_.plain(), loops_, check)});
    }
    if (jobs_.size() == whole.checks.size()) return;
    // Where the cycles are not those that the checks stand for, one ranking function must do for all.
    std::vector<std::size_t> points(relation.cut_points.size() - 1);
    std::iota(points.begin(), points.end(), 1);
    if (!points.empty()) whole.scopes = {{ir::no_id, points, points}};
    jobs_.push_back(std::move(whole));
  }

  [[nodiscard]] bool has_only_plain_jumps(ir::CheckId id) const {
    const ir::Check& check = store_.plain().checks[id];
    const auto is_plain = [](const ir::Edge& edge) {
      return edge.target != ir::no_id && edge.transfer == ir::Transfer::jump;
    };
    for (const ir::LocationId head : check.heads) {
      for (const ir::LocationId location : nest_.body_of(head)) {
        if (!std::ranges::all_of(store_.plain().locations[location].edges, is_plain)) return false;
      }
    }
    return check.cycle == ir::Cycle::loop || check.cycle == ir::Cycle::built_in;
  }

  /// A loop with several entries may have another head after the passes.
  [[nodiscard]] std::set<ir::CheckId> checks_with_other_heads() const {
    std::set<ir::CheckId> checks;
    for (const Point& point : std::span{task_->relation.cut_points}.subspan(1)) {
      if (!loops_.flow().is_loop_head(point.location) || loops_.loop_at(point.location) != ir::no_id) continue;
      for (const ir::LocationId head : nest_.heads_around(point.location)) checks.insert(nest_.loop_at(head));
    }
    return checks;
  }

  bool follows_all_jumps() {
    if (has_checked_jumps_) return true;
    const TransitionRelation& relation = task_->relation;
    const std::array query{relation.invariant, relation.goals.back().failure};
    has_checked_jumps_ = query[1] == ir::Terms::no || task_->make_solver()->solve(query, ranking_tuning.most_effort) ==
                                                          solvers::Answer::unsatisfiable;
    if (has_checked_jumps_) return true;
    task_->throw_if_stopped();
    jobs_.clear();
    return false;
  }

  void step() {
    Job& job = jobs_.front();
    const bool is_wanted = std::ranges::any_of(job.checks, [&](ir::CheckId check) { return store_.is_open(check); });
    if (job.scopes.empty()) finish(job);
    if (job.scopes.empty() || !is_wanted) {
      ranking_.reset();
      return jobs_.pop_front();
    }
    if (!ranking_) ranking_.emplace(*task_, *rounds_, integers_, job.scopes.back(), job.effort);
    const Ranking::Outcome outcome = ranking_->step();
    if (outcome == Ranking::Outcome::going_on) return;
    if (outcome == Ranking::Outcome::found) {
      if (!job.ranks) job.ranks = std::make_shared<RelationRanks>();
      job.why = ranking_->conclude(*job.ranks);
      job.scopes.pop_back();
      if (job.scopes.empty()) finish(job);
      ranking_.reset();
      return;
    }
    ranking_.reset();
    job.effort *= ranking_tuning.growth_of_effort;
    if (outcome == Ranking::Outcome::too_hard && job.effort <= ranking_tuning.most_effort) jobs_.push_back(job);
    jobs_.pop_front();
  }

  /// The reason for a check that has no cut point, and so needs no ranking function.
  [[nodiscard]] std::string why_it_is_short(ir::CheckId id) const {
    const ir::Check& check = store_.plain().checks[id];
    if (check.cycle == ir::Cycle::jumps) return "each return goes back to its call";
    if (check.heads.empty()) return "no run gets to it";
    if (check.cycle == ir::Cycle::recursion) return "no run gets to a recursive call";
    if (std::ranges::none_of(check.heads, [&](ir::LocationId head) { return loops_.flow().is_loop_head(head); }))
      return counter_of(store_.plain(), nest_, check.heads.front()) + " counts to its end in equal steps";
    return "no run goes round it more than " + std::to_string(relation_tuning.most_rounds_unrolled) + " times";
  }

  void finish(const Job& job) {
    Proof proof = task_->evidence();
    proof.why = job.ranks ? job.why : why_it_is_short(job.checks.front());
    proof.ranks = job.ranks;
    const auto shared = std::make_shared<const Proof>(std::move(proof));
    for (const ir::CheckId check : job.checks) finite_.try_emplace(check, shared);
  }

  void post_what_ends() {
    const auto is_finite = [&](ir::CheckId check) { return finite_.contains(check) || store_.is_safe(check); };
    for (const auto& [check, proof] : finite_) {
      if (!store_.is_open(check)) continue;
      const auto [entry, is_new] = inside_.try_emplace(check);
      if (is_new) entry->second = nest_.inside(check);
      if (std::ranges::all_of(entry->second, is_finite)) store_.post_loop_ends(Engine::induction, check, proof);
    }
  }

  ResultStore& store_;
  ir::Loops nest_;   ///< Before the passes.
  ir::Loops loops_;  ///< After them.
  const Slice* slice_ = nullptr;
  solvers::IntegerSolver integers_{[this] { return slice_->is_overdue(); }};
  /// The checks whose own rounds are finite, and what each is waiting for.
  std::map<ir::CheckId, std::shared_ptr<const Proof>> finite_;
  std::map<ir::CheckId, std::vector<ir::CheckId>> inside_;

  // For the relation and the invariants of the moment.
  std::optional<ProofTask> task_;
  std::size_t known_invariants_ = 0;
  std::optional<Rounds> rounds_;
  bool has_checked_jumps_ = false;
  std::deque<Job> jobs_;
  std::optional<Ranking> ranking_;  ///< For the last scope of the first job.
};

}  // namespace

std::unique_ptr<EngineBase> make_ranking_engine(ResultStore& store) {
  return store.relation() == nullptr ? nullptr : std::make_unique<RankingEngine>(store);
}

}  // namespace brainscan::checkers

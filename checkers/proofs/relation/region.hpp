#pragma once

#include <set>
#include <stdexcept>

#include "checkers/proofs/relation/transition_relation.hpp"
#include "checkers/proofs/relation/valuation.hpp"
#include "ir/passes/optimise.hpp"

namespace brainscan::checkers {

/// Says why a program has no transition relation.
class OutOfReach : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The runs that get somewhere, merged into one.
struct Arrival {
  ir::Term guard;
  Valuation values;
};

/// All that can happen from one point until the next cut point.
struct Region {
  std::map<Point, Arrival> exits;
  /// When each check fails. `no_id` stands for a computed jump that is not followed.
  std::map<ir::CheckId, ir::Term> failures;
  std::vector<TransitionRelation::Draw> draws;
  ir::Term most_steps;
  /// If set, a loop at this point has gone round too often, and the region is incomplete. It must become a cut point.
  std::optional<Point> endless_loop;
};

/// Executes a program symbolically, with calls inlined, short loops unrolled and paths merged where they meet.
class RegionBuilder {
 public:
  /// All must outlive the builder. It makes terms in `relation`.
  RegionBuilder(const ir::Program& program, TransitionRelation& relation, const std::function<bool()>& should_stop);

  /// Throws OutOfReach and solvers::Stopped.
  Region build(const Point& start, const Valuation& values, const std::set<Point>& cuts);

 private:
  /// Says which of the waiting points is executed first: an entry for each call, and one for the location.
  using Turn = std::vector<std::uint64_t>;

  struct Waiting {
    Point point;
    Arrival arrival;
    /// For each loop head on the way, how often its loop has gone round since it was entered.
    std::map<Point, unsigned> rounds;
  };

  void execute(const Waiting& here);
  void take(const Waiting& here, const ir::Edge& edge, ir::Term guard, Evaluator& evaluate);
  void perform(const ir::Effect& effect, Arrival& arrival);
  /// Gives `no_id` if no run goes on. Narrows the guard to the runs that do.
  ir::LocationId computed_target(const Point& from, const ir::Edge& edge, ir::Term address, ir::Term& guard);
  void arrive(Waiting next, ir::LocationId from);
  void merge(Arrival& into, const Arrival& other);
  void add_failure(ir::CheckId check, ir::Term condition);
  void add_steps(ir::Term guard, ir::Term steps);
  [[nodiscard]] ir::LocationId resume_of(ir::LocationId call) const;

  const ir::Program* program_;
  TransitionRelation* relation_;
  ir::Terms* terms_;
  const std::function<bool()>* should_stop_;
  std::multimap<ir::LocationId, ir::Word> addresses_;
  std::uint64_t work_ = 0;
  const std::set<Point>* cuts_ = nullptr;
  std::map<Turn, Waiting> waiting_;
  Region region_;
};

}  // namespace brainscan::checkers

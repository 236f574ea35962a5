#pragma once

#include "checkers/portfolio/result_store.hpp"
#include "checkers/proofs/proof.hpp"

namespace brainscan::checkers {

/// What a prover works on: its own copy of a transition relation, and what it has found out about the goals, which are
/// named by their places in `TransitionRelation::goals`. It passes that on to the store.
class ProofTask {
 public:
  ProofTask(ResultStore& results, std::shared_ptr<const TransitionRelation> original, std::function<bool()> stop);

  /// Those that this prover has not decided, and that the store still wants.
  [[nodiscard]] std::vector<std::size_t> open_goals() const;
  [[nodiscard]] std::vector<std::size_t> proved_goals() const;
  /// How many it has posted for the others.
  [[nodiscard]] std::size_t shared_invariants() const { return shared_invariants_; }
  [[nodiscard]] const TransitionRelation* original() const { return original_.get(); }
  [[nodiscard]] std::unique_ptr<solvers::Solver> make_solver();
  /// Throws solvers::Stopped if `should_stop` holds.
  void throw_if_stopped() const;

  /// The goals never fail, for a reason that can only be told in words.
  void prove(const std::vector<std::size_t>& goals, std::string why);
  /// The same, because `invariant` is inductive and excludes them. The other provers get to assume it.
  void prove_by(ir::Term invariant, const std::vector<std::size_t>& goals);
  /// The same, for an invariant that is not for the others. If it `is_listed`, the result has it all the same.
  void prove_by_own(ir::Term invariant, const std::vector<std::size_t>& goals, bool is_listed = false);
  /// A proof from the invariants of the relation that are known so far.
  [[nodiscard]] Proof evidence() const;
  /// The goals fail in the last round of `run`. Throws UnexpectedJump and InternalError.
  void refute(const std::vector<std::size_t>& goals, const Counterexample& run);

  ResultStore& store;
  TransitionRelation relation;
  /// The step under way should be given up.
  std::function<bool()> should_stop;

 private:
  enum class Status : std::uint8_t { open, proved, refuted };

  [[nodiscard]] ir::CheckId check_of(std::size_t goal) const { return relation.goals[goal].check; }
  void post(const std::vector<std::size_t>& goals, const std::shared_ptr<const Proof>& proof);

  std::shared_ptr<const TransitionRelation> original_;
  std::vector<std::shared_ptr<const InductiveInvariant>> own_invariants_;
  std::vector<Status> statuses_;
  std::size_t shared_invariants_ = 0;
};

}  // namespace brainscan::checkers

#pragma once

#include "checkers/engines/bmc/explorer.hpp"

namespace brainscan::checkers {

/// Turns the visits of a round into findings, bounds and proofs.
class Decider {
 public:
  /// Once `should_stop` holds, whatever has not been decided counts as too hard.
  Decider(ResultStore& store, SymbolicContext& context, std::function<bool()> should_stop);

  [[nodiscard]] bool is_settled(const Visit& visit);

  /// Reports the visit at once if that needs no solver.
  void try_quickly(const Explorer& explorer, const Visit& visit);
  /// Posts what the round has shown, spending about `effort` conflicts on a query. Gives false if that was too little.
  bool decide(const Explorer& explorer, std::uint64_t effort);

  /// The round left no run unexplored, or none within `step` steps.
  [[nodiscard]] bool is_complete() const { return !horizon_; }
  [[nodiscard]] bool reaches(ir::Step step) const { return !horizon_ || *horizon_ > step; }

  /// The bound up to which the round explored every run.
  [[nodiscard]] std::optional<ir::Step> covered() const;

 private:
  using Visits = std::vector<const Visit*>;
  enum class Outcome : std::uint8_t { found, refuted, too_hard };

  void find_horizon(const Explorer& explorer, std::uint64_t effort);
  /// Looks for a run that makes one of `visits` within `limit` steps.
  Outcome search(const Explorer& explorer, const Visits& visits, ir::Step limit, std::uint64_t effort);
  bool conclude(const Explorer& explorer, ir::CheckId check, const Visits& visits, std::uint64_t effort);
  bool tighten(const Explorer& explorer, ir::CheckId check, const Visits& visits, std::uint64_t effort);
  bool are_impossible(const Visits& visits, std::uint64_t effort);
  void report(const Explorer& explorer, const Visit& visit, Model& model);
  void post_bound(ir::CheckId check, ir::Step bound);
  ir::Term within(const Visit& visit, ir::Step limit);

  ResultStore& store_;
  SymbolicContext& context_;
  std::function<bool()> should_stop_;
  ir::Step bound_;
  /// The least step of the runs that were cut.
  std::optional<ir::Step> horizon_;
  ir::Step latest_visit_ = 0;
  std::uint64_t reports_ = 0;
};

}  // namespace brainscan::checkers

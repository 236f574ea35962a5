#pragma once

#include "checkers/engines/concrete_runner.hpp"
#include "checkers/engines/symbolic/context.hpp"

namespace brainscan::checkers {

/// Concolic execution, as in SymCC: follows one input under the concreteness checks, and solves for the other side of
/// each branch and for each check on its way.
class Concolic {
 public:
  Concolic(ResultStore& store, std::function<bool()> should_stop);

  /// Inputs that take another way somewhere. Nothing is promised of them.
  std::vector<Input> diverge_from(const Input& input, std::uint64_t edges);
  [[nodiscard]] std::size_t terms() const { return context_.terms.size(); }
  /// Of the last run.
  [[nodiscard]] std::size_t queries() const { return queries_; }
  void post_statistics() const { context_.post_statistics(store_); }

 private:
  bool step(Stop stop, Model& model);
  /// `branch` numbers an edge or a site within its location.
  void try_other_way(ir::Term condition, std::size_t branch);

  ResultStore& store_;
  std::function<bool()> should_stop_;
  SymbolicContext context_;
  Stepper<domains::Symbolic> stepper_;
  State start_;
  tsl::robin_set<ir::Term> tried_;

  // Of the run under way.
  const Input* input_ = nullptr;
  ir::Term path_;
  std::size_t reads_ = 0;
  std::size_t queries_ = 0;
  std::map<std::pair<ir::LocationId, std::size_t>, std::size_t> queries_at_;
  std::vector<Input> found_;
};

}  // namespace brainscan::checkers

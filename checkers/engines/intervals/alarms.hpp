#pragma once

#include <functional>
#include <set>

#include "checkers/engines/intervals/context.hpp"

namespace brainscan::checkers::intervals {

/// The candidate inputs that have been replayed, each with its step limit. It outlasts a search.
using Candidates = std::map<std::vector<std::uint8_t>, ir::Step>;

/// Judges the places where a search finds that a check may fail: refutes them by splitting leaves, or tries an input.
class Alarms {
 public:
  /// A path at a site.
  struct Visit {
    ir::CheckId check;
    const Path& path;  ///< Only its history and its loss are up to date.
    ir::LocationId location;
    /// Bounds on the steps that its runs have taken, if it has lost nothing.
    ir::Step least_steps;
    ir::Step most_steps;
    std::function<std::vector<NamedSet>()> describe;
  };

  /// Both must outlive it.
  Alarms(Context& context, Candidates& candidates);

  /// Whether a visit at which the check may fail is worth a look. Ask once for each such visit.
  [[nodiscard]] bool wants(ir::CheckId check, const Path& path);
  /// `facts` include that the check fails.
  void raise(const Visit& visit, domains::Facts facts);

  /// Null if no visit has left the check in doubt.
  [[nodiscard]] const std::shared_ptr<const Alarm>& alarm(ir::CheckId check) const { return checks_[check].alarm; }
  /// Whether the search has no open check left that it could prove.
  [[nodiscard]] bool are_everywhere();

 private:
  struct Record {
    std::shared_ptr<const Alarm> alarm;
    std::uint64_t visits = 0;
  };

  void try_inputs(const Visit& visit, const domains::Facts& facts);
  void replay(const Witness& witness, ir::Step step_limit);

  Context& context_;
  Candidates& candidates_;
  std::vector<Record> checks_;
  /// The checks before this one are decided or alarmed.
  ir::CheckId first_provable_ = 0;
  std::uint64_t work_on_guesses_ = 0;
};

}  // namespace brainscan::checkers::intervals

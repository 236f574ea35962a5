#pragma once

#include "checkers/engines/intervals/alarms.hpp"
#include "checkers/stepper/stepper.hpp"
#include "domains/intervals/interval_domain.hpp"

namespace brainscan::checkers::intervals {

/// Runs paths on the stepper, and gives meaning to its stops: sites, guards and targets narrow, and reads make leaves.
class Executor {
 public:
  /// Where a path stops, besides after a fork or a read and when its fuel is used up.
  struct Pauses {
    const std::uint8_t* locations = nullptr;
    bool calls = false;
  };

  /// Both must outlive it. Without `alarms`, checks only end runs.
  Executor(Context& context, Alarms* alarms);

  [[nodiscard]] Path initial_path();

  /// Runs `path` to its next stop, and gives the paths that arrive. Those in which a guard has pinned a value come
  /// last.
  [[nodiscard]] std::vector<Path> advance(Path path, Pauses pauses);

 private:
  domains::Value free_value(Path& path, ir::VariableId variable);
  void start(Path& path, Pauses pauses);
  bool goes_on(Stop stop, const Path& path);
  bool pass_site(const Path& path);
  [[nodiscard]] std::vector<NamedSet> sets_behind(ir::Term failure);
  void fork(Path path);
  void finish_edge(Path path, Stop stop);
  void read(Path path, std::span<const ir::VariableId> results);
  void havoc(Path& path, std::span<const ir::VariableId> results);
  void jump(Path path);
  void note_stray(Path& path, bool is_target_certain);
  void arrive(Path path, bool is_target_certain);

  Context& context_;
  Alarms* alarms_;
  domains::IntervalDomain domain_;
  domains::Valuation& valuation_ = domain_.valuation;
  Stepper<domains::IntervalDomain> stepper_;
  std::vector<Path> arrivals_;
  std::vector<ir::LocationId> calls_at_start_;
};

}  // namespace brainscan::checkers::intervals

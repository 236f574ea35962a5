#pragma once

#include <deque>

#include "checkers/engines/intervals/executor.hpp"
#include "checkers/engines/intervals/observations.hpp"

namespace brainscan::checkers::intervals {

/// The search that never joins. Guards split the inputs' sets until a path is concrete and runs at the interpreter's
/// speed. After each read, and now and then without one, a state that an earlier one covers is dropped.
class PathSearch {
 public:
  /// The first two must outlive it.
  PathSearch(Context& context, Executor& executor, Observers observers, WorkItem start);

  /// Takes one item from the worklist. Gives false if there was none, or the budget has run out.
  bool step();
  [[nodiscard]] std::vector<WorkItem> take_unfinished();

 private:
  [[nodiscard]] bool has_room() const;
  void arrive(WorkItem item);
  [[nodiscard]] bool is_new(const WorkItem& item);

  Context& context_;
  const Tuning& tuning_ = context_.tuning;
  Executor& executor_;
  Observers observers_;
  domains::State start_;
  std::vector<WorkItem> now_;
  std::deque<WorkItem> later_;
  tsl::robin_map<std::size_t, std::vector<domains::AbstractState>> seen_;
  std::size_t stored_states_ = 0;
  std::size_t grown_bytes_ = 0;
};

}  // namespace brainscan::checkers::intervals

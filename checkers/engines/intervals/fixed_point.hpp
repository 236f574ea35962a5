#pragma once

#include "checkers/engines/intervals/executor.hpp"
#include "checkers/engines/intervals/observations.hpp"
#include "checkers/engines/intervals/partitioning.hpp"

namespace brainscan::checkers::intervals {

/// The search that always ends. It uses only the lattice operations of states. They wait on a worklist where paths can
/// meet, and are taken in weak topological order within each call. Each loop head keeps the states that it has let
/// through: one that they cover is dropped, and one too many is widened into them.
class FixedPoint {
 public:
  /// The first two must outlive it. `period` is that of the records on the tape, or 0 if it is not known.
  FixedPoint(Context& context, Executor& executor, Observers observers, ir::Word period, std::vector<WorkItem> starts);

  /// Takes one item from the worklist. Gives false if there was none.
  bool step();

  [[nodiscard]] bool has_widened() const { return has_widened_; }
  [[nodiscard]] bool has_used_its_budget() const { return effort() != Effort::full; }
  [[nodiscard]] ir::Word period() const { return partitioning_.period(); }

 private:
  [[nodiscard]] Effort effort() const;
  [[nodiscard]] unsigned disjuncts() const { return effort() == Effort::full ? context_.rung.disjuncts : 1; }
  [[nodiscard]] bool is_head(const WorkItem& item) const;
  [[nodiscard]] bool is_tidied_early(const WorkItem& item) const;
  [[nodiscard]] bool has_come_round(const WorkItem& item) const;
  [[nodiscard]] Key place_of(const WorkItem& item) const;

  void execute(WorkItem item);
  void arrive(WorkItem item);
  void wait(std::vector<WorkItem>& others, WorkItem item);
  void admit(Partition& partition, WorkItem item, bool is_alone);
  void widen_into(Partition::Stored& stored, const WorkItem& item);
  void release(const WorkItem& item, bool was_widened);

  Context& context_;
  Executor& executor_;
  Observers observers_;
  Partitioning partitioning_;
  std::uint64_t start_;
  std::uint64_t budget_;
  std::vector<WorkItem> ready_;
  /// By place in the order, and by partition key.
  std::map<std::pair<Key, Key>, std::vector<WorkItem>> waiting_;
  /// The edges that the next concrete round of an unrolled loop may take without waiting.
  std::uint64_t free_run_;
  bool has_widened_ = false;
};

}  // namespace brainscan::checkers::intervals

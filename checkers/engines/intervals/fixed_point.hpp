#pragma once

#include <map>
#include <set>

#include "checkers/engines/intervals/executor.hpp"
#include "checkers/engines/intervals/observations.hpp"
#include "checkers/engines/intervals/tape.hpp"

namespace brainscan::checkers::intervals {

/// What a search does besides judging checks.
struct Duties {
  /// If set, it is shown each arrival at a loop head, and at each location that has a flag in `observed`.
  Observations* observations = nullptr;
  const std::vector<std::uint8_t>* observed = nullptr;
  /// What an earlier search has observed. Widening stops there, which is how this engine narrows.
  const Observations* limits = nullptr;
  bool posts_iterations = false;
};

/// The search that always ends. Paths wait where they can meet, and are taken in weak topological order within each
/// call. Each loop head keeps the states that it has let through: one that they cover is dropped, and one too many is
/// widened into them.
class FixedPoint {
 public:
  /// All must outlive it. `alarms` may be null. `period` is that of the records on the tape, or 0 if it is not known.
  FixedPoint(Context& context, Executor& executor, Alarms* alarms, Duties duties, ir::Word period);

  void run(std::vector<Path> starts);

  [[nodiscard]] bool has_widened() const { return has_widened_; }
  [[nodiscard]] bool has_used_its_budget() const { return effort() != Effort::full; }
  /// A period that suits all loops that were seen to move along the tape, or 0.
  [[nodiscard]] ir::Word period() const { return period_; }

 private:
  using Words = boost::container::small_vector<ir::Word, 4>;

  /// What is left as the budget runs out.
  enum class Effort : std::uint8_t { full, joins_only, least };
  /// What a head gives up as more and more different states come.
  enum class Detail : std::uint8_t { exact, folded_tape, no_keys, blurred_tape };

  struct Key {
    Words order;      ///< The ranks of the calls, and of the location.
    Words partition;  ///< States are only compared and merged if this is equal too.

    friend bool operator<(const Key& a, const Key& b) {
      return std::tie(a.order, a.partition) < std::tie(b.order, b.partition);
    }
  };

  struct Stored {
    Path path;
    unsigned widenings = 0;
    unsigned merges = 0;
  };

  struct Partition {
    std::vector<Stored> stored;
    unsigned rounds = 0;
  };

  struct Head {
    std::map<Words, Partition> partitions;
    std::set<Words> seen_keys;
    Detail detail = Detail::exact;
    unsigned drifts = 0;
    std::optional<ir::Word> first_position;
    ir::Word stride = 0;
    ir::Word longest_tape = 0;
  };

  [[nodiscard]] Effort effort() const;
  [[nodiscard]] unsigned width() const { return effort() == Effort::full ? context_.rung.width : 1; }
  [[nodiscard]] bool is_head(const Path& path) const;
  [[nodiscard]] bool has_come_round(const Path& path) const;
  [[nodiscard]] Words order_of(const Path& path) const;
  [[nodiscard]] Words partition_of(const Path& path, Detail detail) const;

  void step(Path path);
  void arrive(Path path);
  void summarise_calls(Path& path) const;
  Words enter_partition(Head& head, Path& path);
  void note_drift(Head& head, const Path& path);
  void reduce_detail(Head& head, Path& path);
  void wait(std::vector<Path>& others, Path path);
  void admit(Partition& partition, Path path, bool is_alone);
  void widen_into(Stored& stored, const Path& path);
  void release(const Path& path, bool was_widened);

  Context& context_;
  Executor& executor_;
  Alarms* alarms_;
  Duties duties_;
  std::uint64_t start_;
  std::uint64_t budget_;
  std::vector<Path> ready_;
  std::map<Key, std::vector<Path>> waiting_;
  std::map<Words, Head> heads_;
  std::optional<TapeLayout> layout_;
  ir::Word period_;
  std::uint64_t free_run_ = 1024;
  unsigned iterations_ = 0;
  bool has_widened_ = false;
  /// Unrolling has filled so much memory that more would make merging slow.
  bool is_bloated_ = false;
};

}  // namespace brainscan::checkers::intervals

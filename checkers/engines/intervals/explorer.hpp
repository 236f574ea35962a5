#pragma once

#include <deque>

#include "checkers/engines/intervals/fixed_point.hpp"

namespace brainscan::checkers::intervals {

/// The search that never joins. Guards split the inputs' sets until a path is concrete and runs at the interpreter's
/// speed. After each read, and now and then without one, a path that an earlier one covers is dropped.
class Explorer {
 public:
  /// Both must outlive it.
  Explorer(Context& context, Executor& executor, Duties duties)
      : context_(context), executor_(executor), duties_(duties) {}

  /// Gives the paths that were still under way when the budget ran out.
  [[nodiscard]] std::vector<Path> run(Path start);

 private:
  [[nodiscard]] bool has_room() const;
  void arrive(Path path);
  [[nodiscard]] bool is_new(const Path& path);
  [[nodiscard]] std::size_t hash(const State& state);

  Context& context_;
  Executor& executor_;
  Duties duties_;
  std::vector<Path> now_;
  std::deque<Path> later_;
  tsl::robin_map<std::size_t, std::vector<Path>> seen_;
  std::size_t stored_paths_ = 0;
  std::size_t grown_bytes_ = 0;
};

}  // namespace brainscan::checkers::intervals

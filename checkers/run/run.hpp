#pragma once

#include <atomic>
#include <functional>

#include "checkers/result.hpp"
#include "domains/memory.hpp"
#include "ir/explainer.hpp"

// The concrete interpreter.
namespace brainscan::checkers {

/// The state of a run on arrival at a location. It is valid during the call that it is passed to.
class Moment : public ir::Snapshot {
 public:
  [[nodiscard]] virtual ir::Step step() const = 0;
  [[nodiscard]] virtual ir::LocationId location() const = 0;
  /// The locations of the calls under way, outermost first.
  [[nodiscard]] virtual const std::vector<ir::LocationId>& calls() const = 0;
  /// For `RunOptions::on_step`: how many calls came before this one, and what has been assigned since the last of them,
  /// in no order and perhaps twice.
  [[nodiscard]] virtual std::uint64_t number() const = 0;
  [[nodiscard]] virtual const std::vector<ir::VariableId>& assigned() const = 0;
  /// All the bits of a bit-vector variable.
  [[nodiscard]] virtual ir::Bits bits(ir::VariableId variable) const = 0;
  /// A copy of an array, in constant time. It is valid for as long as the run lasts.
  [[nodiscard]] virtual domains::Memory contents(ir::VariableId array) const = 0;
  /// All the bits of one of its elements.
  [[nodiscard]] virtual ir::Bits bits_of(domains::Value element, ir::Width width) const = 0;
};

struct RunOptions {
  /// With a witness, reads take its input and `open` always succeeds, as when checking. Without one, the program has
  /// the process's standard input and real files, and free values are zero.
  std::optional<Witness> witness;
  /// Takes what the program writes. Without it, the bytes go to real descriptors; with a witness, only to 1 and 2.
  std::function<void(ir::Word descriptor, std::string_view bytes)> on_output;
  /// Nothing is written at all, so that a write takes no time however long it is.
  bool is_silent = false;
  /// Called for each failed check. Returning false ends the run.
  std::function<bool(ir::CheckId, ir::Step)> on_failure;
  /// Called at each location that `is_shown`. Returning false ends the run. It turns the passes off.
  std::function<bool(const Moment&)> on_step;
  /// The run ends at the first location that it reaches with more steps than this behind it.
  ir::Step step_limit = ir::most_steps;
  /// It also ends soon after it has more calls than this under way. An endless recursion may complete no step.
  std::size_t depth_limit = SIZE_MAX;
  std::size_t memory_limit = std::size_t{4} << 30U;
  bool use_passes = true;
  const std::atomic<bool>* interrupted = nullptr;
  /// After so many edges the run goes on in native code, where that is available.
  std::uint64_t edges_before_native_code = 100'000;
};

struct RunResult {
  enum class End : std::uint8_t {
    finished,
    faulted,
    discarded,  ///< By an assumption.
    stopped,    ///< By a callback, the step limit or an interruption.
    out_of_memory,
  };

  End end = End::finished;
  ir::Step steps = 0;
  ir::Word exit_code = 0;         ///< If the program gave one.
  ir::CheckId fault = ir::no_id;  ///< If it `faulted`, or if it is the machine's own memory that has run out.
  bool gave_result = false;       ///< `exit_code` is the result of the procedure at which the run started.
};

/// For a run that is to end at a finding, also at one that is endless.
[[nodiscard]] inline RunOptions up_to(const Finding& finding) {
  // Calls that return before the finding may go deeper than it, by at most one for each step.
  return {.witness = finding.witness,
          .step_limit = finding.step,
          .depth_limit = finding.lasso ? finding.calls.size() + finding.step + 1 : SIZE_MAX};
}

/// What `RunOptions::use_passes` makes of a copy of the system. A caller that can spare its own saves that memory.
[[nodiscard]] ir::System optimised_for_runs(ir::System system);

/// Throws std::system_error if the program's standard output cannot be written.
RunResult run(const ir::System& system, const RunOptions& options);

}  // namespace brainscan::checkers

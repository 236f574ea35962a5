#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ir/system.hpp"

// What engines hand to reports: plain values.
namespace brainscan::checkers {

/// What a user chooses, and in whose name a verdict is given. Each stands for one or more entries of the registry.
/// `custom` stands for `Options::more_engines` alone.
enum class Engine : std::uint8_t { automatic, intervals, bmc, induction, fuzz, custom };

/// In the order in which they decide a program's verdict: the last that any check has.
enum class Verdict : std::uint8_t { safe, bounded, possible, unknown, unsafe };

/// As the user types and reads them.
[[nodiscard]] std::string_view name(Engine engine);
[[nodiscard]] std::string_view name(Verdict verdict);

/// The value that a free variable takes.
struct FreeValue {
  /// 0 for an initial value, n for the result of the n-th `havoc`.
  ir::Step frame = 0;
  ir::VariableId variable = ir::no_id;
  ir::Bits value;  ///< For an array: that of each element that is not in `elements`.
  std::map<ir::Bits, ir::Bits> elements;
};

/// `value` is a constant, or an array of constants.
[[nodiscard]] FreeValue free_value(const ir::Terms& terms, ir::Step frame, ir::VariableId variable, ir::Term value);

/// All that decides a run.
struct Witness {
  std::vector<std::uint8_t> input;
  std::vector<FreeValue> free_values;  ///< By ascending frame. One that is missing is zero.
  std::vector<std::uint8_t> repeat;    ///< What choices get once `input` is used up, over and over.
};

struct NamedValue {
  std::string name;
  ir::Bits value;
  std::string text;  ///< As the language writes it, such as `&buffer[3]`, if that is not just the number.
};

struct Lasso;       // See checkers/proofs/lasso.hpp.
struct Difference;  // See checkers/equivalence/difference.hpp.

/// A failed check, as the concrete interpreter saw it.
struct Finding {
  Witness witness;
  ir::Step step = 0;
  bool is_minimal = false;
  /// The run was too long for the system as the front end made it, and was replayed with closed forms for its loops.
  bool is_accelerated = false;
  ir::LocationId location = ir::no_id;
  std::vector<ir::LocationId> calls;  ///< The locations of the calls under way, outermost first.
  std::vector<NamedValue> values;     ///< What the failed condition speaks of.
  /// For a check of kind `difference`: what the reference and the program do on the input.
  std::shared_ptr<const Difference> difference;
  std::shared_ptr<const Lasso> lasso;  ///< For an `endless-loop`.
};

/// A set of words: those in `ranges` that leave `remainder` when divided by `stride`.
struct ValueSet {
  std::vector<std::pair<ir::Word, ir::Word>> ranges;  ///< Closed, ascending and apart.
  ir::Word stride = 1;
  ir::Word remainder = 0;
};

struct NamedSet {
  std::string name;                     ///< Such as `x`, or `tape[cursor+1]`.
  ir::VariableId variable = ir::no_id;  ///< The variable, or the array.
  /// For an element of an array. It counts from the cursor, and may be negative, if the array has one.
  std::optional<ir::Word> index;
  ValueSet values;
};

/// Sets that hold whenever a run arrives at a location.
struct Invariant {
  ir::LocationId location = ir::no_id;
  bool is_loop_head = false;
  std::vector<NamedSet> sets;
};

/// How the abstraction reaches a check for which no input was found.
struct Alarm {
  std::vector<ir::LocationId> trace;
  ir::LocationId precision_lost_at = ir::no_id;
  std::string how_precision_was_lost;
  std::vector<NamedSet> sets;  ///< At the check.
};

struct Proof;        // See checkers/proofs/proof.hpp.
struct Certificate;  // See checkers/proofs/certificate.hpp.
struct BrokenRound;  // See checkers/proofs/broken_round.hpp.

struct CheckResult {
  Verdict verdict = Verdict::unknown;
  Engine engine = Engine::automatic;       ///< Whose verdict it is. `automatic` if none has said anything.
  std::optional<ir::Step> bound;           ///< No run fails it within so many steps. Only if it is undecided.
  std::optional<unsigned> rung;            ///< The interval engine's precision, if that gave the verdict.
  bool is_vacuous = false;                 ///< Safe, but only because assumptions let no run get there.
  std::string reason;                      ///< For `unknown`.
  std::shared_ptr<const Finding> finding;  ///< For `unsafe`.
  std::shared_ptr<const Alarm> alarm;      ///< For `possible`.
  std::shared_ptr<const Proof> proof;      ///< For `safe`, if the engine says why.
  /// For `safe`, if a proof or invariants were asked for, and the proof can be written. Checks may share one.
  std::shared_ptr<const Certificate> certificate;
  /// For a stated invariant that stays undecided: a round that does not keep it.
  std::shared_ptr<const BrokenRound> broken_round;
  /// No input of at most so many bytes fails it, however long the run. Only if it is undecided.
  std::optional<std::size_t> safe_up_to_bytes;
  bool is_unreached = false;  ///< Safe, because no run gets there.
};

/// The size of the formula once a bound has been covered.
struct Growth {
  ir::Step bound = 0;
  std::uint64_t terms = 0;
  std::uint64_t clauses = 0;
  double solver_seconds = 0;
};

/// The sets at a loop head each time that the interval search changed them.
struct Iteration {
  Invariant state;
  unsigned rung = 0;
  bool was_widened = false;
  bool is_narrowing = false;  ///< It belongs to the second search, which widens no further than the first has come.
};

struct InductiveInvariant;  // See checkers/proofs/invariant.hpp.

struct Result {
  Engine engine = Engine::automatic;
  Verdict verdict = Verdict::safe;
  std::optional<ir::Step> bound;  ///< The bound that BMC has covered for every undecided check.
  double seconds = 0;
  std::vector<CheckResult> checks;    ///< One for each of the system's checks.
  std::vector<Invariant> invariants;  ///< If asked for.
  std::vector<Iteration> iterations;  ///< The first few hundred, if invariants were asked for.
  /// What the engines have proved of the transition relation, each given those before it.
  std::vector<std::shared_ptr<const InductiveInvariant>> inductive_invariants;
  std::vector<Growth> growth;
  /// The check that was confirmed or alarmed first.
  std::optional<ir::CheckId> first;
  /// Counts by name, such as "terms" or "queries answered by tables", in the order in which they were first reported.
  std::vector<std::pair<std::string, std::uint64_t>> statistics;
  /// False if a return has gone elsewhere than to its call, so that the passes could not rely on that.
  bool trusts_returns = true;
  std::string domain;  ///< The name of `Options::domain`, if that was set.
};

/// The least `CheckResult::safe_up_to_bytes` of the first `checks` checks, if each undecided one has any.
[[nodiscard]] std::optional<std::size_t> safe_up_to_bytes(const Result& result, std::size_t checks);

/// As `--engine` takes it: "bmc", or "intervals:sets" if the interval engine was given a domain.
[[nodiscard]] std::string engine_name(const Result& result);

/// Engines contradict each other, or an input that must fail does not.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace brainscan::checkers

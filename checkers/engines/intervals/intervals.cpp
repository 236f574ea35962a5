#include "checkers/engines/intervals/intervals.hpp"

#include "checkers/engines/intervals/explorer.hpp"
#include "checkers/engines/intervals/ladder.hpp"

namespace brainscan::checkers {
namespace intervals {
namespace {

constexpr std::uint64_t most_work_on_hardware = 30'000;

struct Outcome {
  /// Every run has been followed.
  bool is_complete = false;
  /// More work would change nothing.
  bool is_final = false;
  bool has_widened = false;
};

class Climb {
 public:
  Climb(Board& board, std::uint64_t most_work) : board_(board), options_(board.options()), most_work_(most_work) {}

  void run() {
    const std::optional pinned =
        options_.precision ? std::optional{std::min(*options_.precision, highest_rung)} : std::nullopt;
    // Invariants come first, so that there are some even if time runs out.
    const unsigned first_described = pinned.value_or(1);
    const bool has_invariants = options_.wants_invariants && find_invariants(first_described);
    if (board_.open_checks() != 0) climb(pinned);
    if (!options_.wants_invariants || pinned || board_.should_stop()) return;
    if (highest_proof_ > first_described || !has_invariants)
      find_invariants(has_invariants ? highest_proof_ : highest_rung);
  }

 private:
  [[nodiscard]] bool is_done() const { return board_.should_stop() || board_.open_checks() == 0; }

  void climb(std::optional<unsigned> pinned) {
    Subject subject(board_.program());
    // Hardware has no branches to follow and no inputs to split, so the long searches would only be in the way.
    const std::uint64_t most_work =
        ir::has_free_values(subject.system) ? std::min(most_work_, most_work_on_hardware) : most_work_;
    std::array<bool, highest_rung + 1> is_exhausted{};
    for (const Rung& rung : ladder(pinned, most_work)) {
      if (is_done()) return;
      if (is_exhausted[rung.number]) continue;
      is_exhausted[rung.number] =
          rung.number <= 1 ? judge_and_narrow(subject, rung) : judge(subject, rung, {}).is_final;
    }
    if (!is_done())
      board_.post_reason(Engine::intervals,
                         std::string(omission_.empty() ? "the interval search used up its budget" : omission_));
  }

  /// Gives whether the rung has done all that it can.
  bool judge_and_narrow(Subject& subject, const Rung& rung) {
    for (int pass = 0; pass < 2 && !is_done(); ++pass) {
      Observations observations;
      const Outcome outcome = judge(subject, rung, {.observations = &observations});
      if (!outcome.is_complete || is_done()) return false;
      const bool has_readers = options_.engine != Engine::intervals && !options_.wants_invariants;
      if (has_readers) board_.post_invariants(observations.invariants(subject));
      limits_ = std::move(observations);
      if (!outcome.has_widened || !outcome.is_final) break;
    }
    return true;
  }

  Outcome judge(Subject& subject, const Rung& rung, Duties duties) {
    Context context{board_, subject, rung};
    Alarms alarms(context, candidates_);
    duties.limits = &limits_;
    Outcome outcome = search(context, &alarms, duties);
    for (ir::CheckId check = 0; check < subject.system.checks.size(); ++check) {
      if (!board_.is_open(check)) continue;
      if (alarms.alarm(check)) {
        board_.post_alarm(check, *alarms.alarm(check), rung.number);
        // Splitting gets further with more work.
        if (rung.strategy != Rung::Strategy::fixed_point) outcome.is_final = false;
      } else if (outcome.is_complete) {
        board_.post_safe(Engine::intervals, check, rung.number);
        highest_proof_ = std::max(highest_proof_, rung.number);
      }
    }
    return outcome;
  }

  /// On the system as the front end made it: the passes skip locations, and whole rounds of loops.
  bool find_invariants(unsigned number) {
    const ir::Program program =
        ir::optimise(board_.plain(), {.rewrite = false, .trust_returns = board_.program().trusts_returns});
    Subject subject(program);
    std::vector<std::uint8_t> observed = subject.meeting_points;
    for (std::size_t id = 0; id < observed.size(); ++id)
      observed[id] |= program.system.locations[id].is_shown ? 1U : 0U;
    const Rung rung = describing_rung(number, most_work_);
    Observations limits;
    for (int pass = 0; pass < 2; ++pass) {
      Context context{board_, subject, rung};
      Observations observations;
      const bool posts_iterations = !std::exchange(has_posted_iterations_, true);
      const Outcome outcome = search(context, nullptr, {&observations, &observed, &limits, posts_iterations});
      if (!outcome.is_complete) return pass > 0;
      std::vector<Invariant> invariants = observations.invariants(subject);
      std::erase_if(invariants, [&](const Invariant& at) {
        return !at.is_loop_head && !program.system.locations[at.location].is_shown;
      });
      board_.post_invariants(std::move(invariants));
      if (!outcome.has_widened) break;
      limits = std::move(observations);
    }
    return true;
  }

  Outcome search(Context& context, Alarms* alarms, Duties duties) {
    Executor executor(context, alarms);
    std::vector<Path> paths{executor.initial_path()};
    Outcome outcome{.is_final = true};
    if (context.rung.strategy != Rung::Strategy::fixed_point) {
      paths = Explorer(context, executor, duties).run(std::move(paths.front()));
      outcome.is_final = paths.empty();
      // What is left is widened like any loop.
      context.rung.work = std::max(context.rung.work, std::uint64_t{100'000});
    }
    if (!paths.empty() &&
        (context.rung.strategy == Rung::Strategy::fixed_point || context.rung.overrun == Rung::Overrun::finish)) {
      FixedPoint fixed_point(context, executor, alarms, duties, period_);
      fixed_point.run(std::exchange(paths, {}));
      outcome.is_final = outcome.is_final && !fixed_point.has_used_its_budget();
      outcome.has_widened = fixed_point.has_widened();
      period_ = fixed_point.period();
    }
    outcome.is_complete = paths.empty() && !context.has_given_up();
    if (context.rung.number == 0) omission_ = context.omission;
    board_.count("interval searches", 1);
    board_.count("interval work", context.arena.work);
    return outcome;
  }

  Board& board_;
  const Options& options_;
  std::uint64_t most_work_;
  Candidates candidates_;
  Observations limits_;
  ir::Word period_ = 0;
  unsigned highest_proof_ = 0;
  bool has_posted_iterations_ = false;
  std::string_view omission_;
};

}  // namespace
}  // namespace intervals

void run_intervals(Board& board, std::uint64_t most_work) { intervals::Climb(board, most_work).run(); }

}  // namespace brainscan::checkers

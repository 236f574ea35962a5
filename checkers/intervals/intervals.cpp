#include "checkers/intervals/intervals.hpp"

#include "checkers/intervals/explorer.hpp"

namespace brainscan::checkers {
namespace intervals {
namespace {

using enum Rung::Strategy;

constexpr Rung plain{.number = 0, .is_relational = false, .work = 40'000};
constexpr Rung related{.number = 1, .drifts = 4, .splitting_work = 4'000, .work = 80'000};
constexpr Rung apart{.number = 2, .width = 8, .drifts = 8, .window = 2, .recursion = 4, .splitting_work = 4'000, .work = 300'000};

constexpr Rung unrolled(std::uint64_t work) {
  return {.number = 3, .unrolled_rounds = static_cast<unsigned>(work / 1000), .drifts = 24, .window = 3, .recursion = 32,
          .splitting_work = work / 16, .work = work};
}

constexpr Rung exact(Rung::Strategy strategy, std::uint64_t work) {
  return {.number = highest_rung, .strategy = strategy, .splitting_work = work / 2, .work = work};
}

/// In the order in which they tend to answer soonest. A rung that needs a budget returns with a larger one.
constexpr std::array ladder{plain,
                            related,
                            exact(narrowest_first, 20'000),
                            exact(shortest_first, 100'000),
                            apart,
                            unrolled(400'000),
                            exact(narrowest_first, 500'000),
                            exact(shortest_first, 3'000'000),
                            unrolled(4'000'000),
                            exact(shortest_first, 40'000'000)};

struct Outcome {
  /// Every run has been followed.
  bool is_complete = false;
  /// More work would change nothing.
  bool is_final = false;
  bool has_widened = false;
};

class Climb {
 public:
  explicit Climb(Board& board) : board_(board), options_(board.options()) {}

  void run() {
    const std::optional pinned = options_.precision ? std::optional{std::min(*options_.precision, highest_rung)} : std::nullopt;
    // Invariants come first, so that there are some even if time runs out.
    const unsigned first_described = pinned.value_or(related.number);
    if (options_.wants_invariants) find_invariants(first_described);
    if (board_.open_checks() != 0) climb(pinned);
    if (options_.wants_invariants && highest_proof_ > first_described) find_invariants(highest_proof_);
  }

 private:
  [[nodiscard]] bool is_done() const { return board_.should_stop() || board_.open_checks() == 0; }

  void climb(std::optional<unsigned> pinned) {
    Subject subject(board_.program());
    // Hardware has no branches to follow and no inputs to split, so the long searches would only be in the way.
    const std::uint64_t most_work = ir::has_free_values(subject.system) ? 500'000 : ladder.back().work;
    std::array<bool, highest_rung + 1> is_exhausted{};
    for (const Rung& rung : ladder) {
      if (is_done()) return;
      if (pinned.value_or(rung.number) != rung.number || is_exhausted[rung.number] || rung.work > most_work) continue;
      const bool is_last = pinned && (&rung == &ladder.back() || most_work < ladder.back().work);
      is_exhausted[rung.number] = rung.number <= related.number ? judge_and_narrow(subject, rung) : judge(subject, rung, {}, is_last).is_final;
    }
    if (!is_done()) board_.post_reason(Engine::intervals, std::string(omission_.empty() ? "the interval search used up its budget" : omission_));
  }

  bool judge_and_narrow(Subject& subject, const Rung& rung) {
    for (int pass = 0; pass < 2 && !is_done(); ++pass) {
      Observations observations;
      const Outcome outcome = judge(subject, rung, {.observations = &observations}, true);
      if (!outcome.is_complete || is_done()) break;
      const bool has_readers = options_.engine != Engine::intervals && !options_.wants_invariants;
      if (has_readers) board_.post_invariants(observations.invariants(subject));
      limits_ = std::move(observations);
      if (!outcome.has_widened || !outcome.is_final) break;
    }
    return true;
  }

  Outcome judge(Subject& subject, const Rung& rung, Duties duties, bool must_finish) {
    Context context{board_, subject, rung};
    Alarms alarms(context, candidates_);
    duties.limits = &limits_;
    Outcome outcome = search(context, &alarms, duties, must_finish);
    for (ir::CheckId check = 0; check < subject.system.checks.size(); ++check) {
      if (!board_.is_open(check)) continue;
      if (alarms.alarm(check)) {
        board_.post_alarm(check, alarms.alarm(check), rung.number);
        // Splitting gets further with more work.
        if (rung.strategy != fixed_point) outcome.is_final = false;
      } else if (outcome.is_complete) {
        board_.post_safe(Engine::intervals, check, rung.number);
        highest_proof_ = std::max(highest_proof_, rung.number);
      }
    }
    return outcome;
  }

  /// On the system as the front end made it: the passes skip locations, and whole rounds of loops.
  void find_invariants(unsigned number) {
    const ir::Program program = ir::optimise(board_.plain(), {.rewrite = false, .trust_returns = board_.program().trusts_returns});
    Subject subject(program);
    std::vector<std::uint8_t> observed = subject.meeting_points;
    for (std::size_t id = 0; id < observed.size(); ++id) observed[id] |= program.system.locations[id].is_shown ? 1U : 0U;
    const Rung rung = number == highest_rung ? exact(shortest_first, 1'000'000) : *std::ranges::find(ladder, number, &Rung::number);
    Observations limits;
    for (int pass = 0; pass < 2; ++pass) {
      Context context{board_, subject, rung};
      Observations observations;
      const bool posts_iterations = !std::exchange(has_posted_iterations_, true);
      const Outcome outcome = search(context, nullptr, {&observations, &observed, &limits, posts_iterations}, true);
      if (!outcome.is_complete) return;
      std::vector<Invariant> invariants = observations.invariants(subject);
      std::erase_if(invariants, [&](const Invariant& at) { return !at.is_loop_head && !program.system.locations[at.location].is_shown; });
      board_.post_invariants(std::move(invariants));
      if (!outcome.has_widened) return;
      limits = std::move(observations);
    }
  }

  Outcome search(Context& context, Alarms* alarms, Duties duties, bool must_finish) {
    Executor executor(context, alarms);
    std::vector<Path> paths{executor.initial_path()};
    Outcome outcome{.is_final = true};
    if (context.rung.strategy != fixed_point) {
      paths = Explorer(context, executor, duties).run(std::move(paths.front()));
      outcome.is_final = paths.empty();
      // What is left is widened like any loop.
      context.rung.work /= 8;
    }
    if (!paths.empty() && (must_finish || context.rung.strategy == fixed_point)) {
      FixedPoint fixed_point(context, executor, alarms, duties, period_);
      fixed_point.run(std::exchange(paths, {}));
      outcome.is_final = outcome.is_final && !fixed_point.has_used_its_budget();
      outcome.has_widened = fixed_point.has_widened();
      period_ = fixed_point.period();
    }
    outcome.is_complete = paths.empty() && !context.has_given_up();
    if (omission_.empty() && context.rung.number == 0) omission_ = context.omission;
    board_.count("interval searches", 1);
    board_.count("interval work", context.arena.work);
    return outcome;
  }

  Board& board_;
  const Options& options_;
  Candidates candidates_;
  Observations limits_;
  ir::Word period_ = 0;
  unsigned highest_proof_ = 0;
  bool has_posted_iterations_ = false;
  std::string_view omission_;
};

}  // namespace
}  // namespace intervals

void run_intervals(Board& board) { intervals::Climb(board).run(); }

}  // namespace brainscan::checkers

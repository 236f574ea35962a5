#include "checkers/bmc/bmc.hpp"

#include "checkers/bmc/decider.hpp"
#include "checkers/bmc/state_search.hpp"

namespace brainscan::checkers {
namespace {

constexpr ir::Step first_allowance = 16;
constexpr std::uint64_t first_effort = 4000;
constexpr std::uint64_t most_effort = std::uint64_t{1} << 30U;
constexpr std::size_t least_terms_between_pauses = 2000;
/// Merged recursion unfolds exponentially, and the step bounds of merged loops lag. From here on, concrete runs help.
constexpr std::uint64_t forks_before_searching = 1000;
constexpr std::size_t terms_before_searching = 10'000;
constexpr std::uint64_t edges_between_looks = 100'000;
constexpr std::uint64_t edges_for_a_term = 400;
constexpr std::uint64_t edges_for_a_conflict = 1000;

/// With its gates and clauses. Ending here leaves the other engines their memory.
constexpr std::size_t bytes_per_term = 560;

class Bmc {
 public:
  explicit Bmc(Board& board)
      : board_(board),
        oracle_(board.program().system, board.options(), [&board] { return board.should_stop(); }),
        decider_(board, oracle_),
        explorer_(board.program(), board.options(), oracle_, board.end_of_opening(),
                  {.should_stop = [this] { return should_give_up() || should_start_search(); },
                   .is_wanted = [this](ir::CheckId check, ir::Step step) { return board_.would_be_news(check, step); },
                   .on_visit = [this](const Visit& visit) { on_visit(visit); }}) {}

  void run() {
    while (!should_give_up() && (!search_ || search_states()) && run_round()) {
    }
    if (is_too_large()) board_.post_reason(Engine::bmc, "the formula would outgrow the memory limit");
    if (search_) search_->post_statistics();
    explorer_.post_statistics(board_);
    oracle_.post_statistics(board_);
  }

 private:
  void on_visit(const Visit& visit) {
    decider_.try_quickly(explorer_, visit);
    if (board_.open_checks() == 0) explorer_.lower_bound(decider_.last_wanted_step().value_or(0));
  }

  /// Gives whether another round could show more.
  bool run_round() {
    const auto last_step = decider_.last_wanted_step();
    if (!last_step) return false;
    const std::size_t terms = oracle_.terms.size();
    const Explorer::End end =
        explorer_.explore({*last_step, allowance_, 2 * explorer_.steps_to_checkpoint() + first_allowance,
                           terms + terms_before_pause(terms), effort_ / 4});
    if (should_start_search()) {
      search_.emplace(board_);
      return true;
    }

    bool was_enough = decide();
    // A larger allowance than the last step would explore nothing new.
    const bool is_last = has_explored_enough() || (end == Explorer::End::explored && allowance_ > *last_step);
    while (is_last && !was_enough && !board_.should_stop()) was_enough = decide();
    if (const auto covered = decider_.covered()) board_.post_growth(oracle_.growth(*covered));
    explorer_.drop_visits_if([&](const Visit& visit) { return decider_.is_settled(visit); });
    if (end == Explorer::End::explored) raise_allowance(terms);
    if (is_last && !has_explored_enough()) board_.post_reason(Engine::bmc, "a jump has too many possible targets");
    return !is_last;
  }

  /// Gives whether the effort was enough, and raises it if not.
  bool decide() {
    if (decider_.decide(explorer_, effort_)) return true;
    effort_ = std::min(effort_ * 4, most_effort);
    return false;
  }

  [[nodiscard]] bool has_explored_enough() const { return decider_.reaches(decider_.last_wanted_step().value_or(0)); }

  /// A hardware model is decided step by step, because each step that is ruled out is a strong hint for the next.
  /// Asking about many steps at once only wins where any finding will do.
  [[nodiscard]] std::size_t terms_before_pause(std::size_t terms) const {
    const bool covers_every_step = board_.wants_smallest_steps() || board_.options().bound;
    return board_.program().system.locations.size() == 1 && covers_every_step
               ? terms / 128
               : std::max(least_terms_between_pauses, terms / 8);
  }

  /// Where the formula grows faster than the allowance, as in recursion, doubling would overshoot by far.
  void raise_allowance(std::size_t terms_before) {
    const bool is_exploding = oracle_.terms.size() > 3 * terms_before && terms_before > least_terms_between_pauses / 8;
    allowance_ += is_exploding ? allowance_ / 4 : allowance_;
  }

  [[nodiscard]] bool is_too_large() const {
    return oracle_.terms.size() > board_.options().memory_limit / bytes_per_term;
  }
  [[nodiscard]] bool should_give_up() const { return board_.should_stop() || is_too_large(); }

  [[nodiscard]] bool should_start_search() const {
    return !search_ && board_.has_opening() &&
           (explorer_.forks() > forks_before_searching || oracle_.terms.size() > terms_before_searching);
  }

  /// Concrete runs get about as much work as the formula has taken, and any amount while they hang on one byte.
  /// Counting work instead of time keeps the verdict at a bound the same in every check. Gives whether they have left
  /// anything to do.
  bool search_states() {
    const std::uint64_t limit = oracle_.terms.size() * edges_for_a_term + effort_ * edges_for_a_conflict;
    const auto hangs_on_one_byte = [&] { return oracle_.leaves.positions() <= 1 && !search_->has_read_twice(); };
    while (search_->is_promising() && (search_->edges() < limit || hangs_on_one_byte())) {
      if (board_.should_stop() || !decider_.last_wanted_step()) return false;
      search_->work(search_->edges() + edges_between_looks);
      if (const auto covered = search_->covered()) decider_.note_exhaustive_search(*covered);
    }
    return !search_->is_finished();
  }

  Board& board_;
  Oracle oracle_;
  Decider decider_;
  Explorer explorer_;
  std::optional<StateSearch> search_;

  ir::Step allowance_ = first_allowance;
  std::uint64_t effort_ = first_effort;
};

}  // namespace

void run_bmc(Board& board) { Bmc{board}.run(); }

}  // namespace brainscan::checkers

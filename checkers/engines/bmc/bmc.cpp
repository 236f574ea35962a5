#include "checkers/engines/bmc/bmc.hpp"

#include "checkers/engines/bmc/decider.hpp"
#include "checkers/engines/bmc/tuning.hpp"
#include "checkers/engines/prefix/concrete_prefix.hpp"

namespace brainscan::checkers {
namespace {

class Bmc final : public EngineBase {
 public:
  explicit Bmc(ResultStore& store)
      : store_(store),
        context_(store.program().system, store.options(), [this] { return should_interrupt(); }),
        decider_(store, context_, [this] { return should_interrupt(); }),
        explorer_(store.program(), store.options(), context_, store.end_of_prefix(),
                  {.poll = [this] { return poll(); },
                   .is_wanted = [this](ir::CheckId check, ir::Step step) { return store_.would_be_news(check, step); },
                   .on_visit = [this](const Visit& visit) { on_visit(visit); }}) {}

  Progress work(const Slice& slice) override {
    slice_ = &slice;
    do {
      if (store_.explicit_budget() > 0) return Progress::waiting;
      if (stage_ == Stage::starting && !start_round()) return Progress::finished;
      if (stage_ == Stage::exploring) explore();
      if (stage_ == Stage::deciding && !decide()) return Progress::finished;
    } while (!slice.is_over());
    return Progress::more_to_do;
  }

  void wrap_up() override {
    // A round that is abandoned still covers the steps up to its checkpoint.
    const Slice last{store_, {}, {}};
    if (stage_ != Stage::starting && store_.has_stopped()) work(last);
    if (is_too_large()) store_.post_reason(Engine::bmc, "the formula would outgrow the memory limit");
    explorer_.post_statistics(store_);
    context_.post_statistics(store_);
  }

 private:
  enum class Stage : std::uint8_t { starting, exploring, deciding };

  /// Gives false if another round could show nothing.
  bool start_round() {
    const auto last_step = store_.last_wanted_step();
    if (!last_step || is_too_large()) return false;
    last_step_ = *last_step;
    explorer_.start_round({last_step_, allowance_, 2 * explorer_.steps_to_checkpoint() + bmc_tuning.first_allowance,
                           context_.terms.size() + terms_before_pause(), effort_ / 4});
    stage_ = Stage::exploring;
    return true;
  }

  void explore() {
    const std::optional<Explorer::End> end = explorer_.explore();
    if (!end) return;
    is_explored_ = end == Explorer::End::explored;
    stage_ = Stage::deciding;
    if (!needs_explicit_search()) return;
    has_explicit_search_ = true;
    end_round();
  }

  /// Gives whether there is more to do. If the stage stays, the next call asks again what is still undecided.
  bool decide() {
    const bool was_enough = decider_.decide(explorer_, effort_);
    if (should_interrupt() && !store_.has_stopped()) return true;
    if (!was_enough) effort_ = std::min(effort_ * 4, bmc_tuning.most_effort);
    const bool has_explored_enough = decider_.reaches(store_.last_wanted_step().value_or(0));
    // A larger allowance than the last step would explore nothing new.
    const bool is_last = has_explored_enough || (is_explored_ && allowance_ > last_step_);
    if (is_last && !was_enough && !store_.has_stopped()) return true;

    if (const auto covered = decider_.covered()) store_.post_growth(context_.growth(*covered));
    explorer_.drop_visits_if([&](const Visit& visit) { return decider_.is_settled(visit); });
    if (is_explored_) allowance_ *= 2;
    if (is_last && !has_explored_enough) store_.post_reason(Engine::bmc, "a jump has too many possible targets");
    if (is_last) {
      stage_ = Stage::starting;
    } else {
      end_round();
    }
    return !is_last;
  }

  void end_round() {
    stage_ = Stage::starting;
    if (!has_explicit_search_) return;
    store_.post_explicit_budget(context_.terms.size() * bmc_tuning.edges_for_a_term +
                                effort_ * bmc_tuning.edges_for_a_conflict);
  }

  void on_visit(const Visit& visit) {
    decider_.try_quickly(explorer_, visit);
    if (store_.open_checks() == 0) explorer_.lower_bound(store_.last_wanted_step().value_or(0));
  }

  [[nodiscard]] Explorer::Signal poll() const {
    const bool is_over = slice_->is_over();
    if (store_.has_stopped() || is_too_large() || needs_explicit_search()) return Explorer::Signal::abandon;
    return is_over ? Explorer::Signal::yield : Explorer::Signal::go_on;
  }

  /// Only deciding can be repeated. With a bound it is not interrupted either, so that the verdict never varies.
  [[nodiscard]] bool should_interrupt() const {
    return stage_ == Stage::deciding && !store_.options().bound ? slice_->is_overdue() : store_.should_stop();
  }

  /// A hardware model is decided step by step, because each step that is ruled out is a strong hint for the next.
  /// Asking about many steps at once only wins where any finding will do.
  [[nodiscard]] std::size_t terms_before_pause() const {
    const bool covers_every_step = store_.wants_smallest_steps() || store_.options().bound;
    return store_.program().is_hardware_model && covers_every_step
               ? context_.terms.size() / 128
               : std::max(bmc_tuning.least_terms_between_pauses, context_.terms.size() / 8);
  }

  /// Ending here leaves the other engines their memory.
  [[nodiscard]] bool is_too_large() const {
    return context_.terms.size() > store_.options().memory_limit / bmc_tuning.bytes_per_term;
  }

  [[nodiscard]] bool needs_explicit_search() const {
    return !has_explicit_search_ && store_.has_prefix() &&
           (explorer_.forks() > bmc_tuning.forks_before_explicit_search ||
            context_.terms.size() > bmc_tuning.terms_before_explicit_search);
  }

  ResultStore& store_;
  const Slice* slice_ = nullptr;
  Stage stage_ = Stage::starting;
  SymbolicContext context_;
  Decider decider_;
  Explorer explorer_;
  ir::Step allowance_ = bmc_tuning.first_allowance;
  std::uint64_t effort_ = bmc_tuning.first_effort;
  bool has_explicit_search_ = false;

  // Of the round under way.
  ir::Step last_step_ = 0;
  bool is_explored_ = false;
};

}  // namespace

std::unique_ptr<EngineBase> make_bmc(ResultStore& store) {
  return store.has_prefix() || !has_concrete_prefix(store) ? std::make_unique<Bmc>(store) : nullptr;
}

}  // namespace brainscan::checkers

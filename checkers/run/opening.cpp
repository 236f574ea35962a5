#include "checkers/run/opening.hpp"

#include <algorithm>

namespace brainscan::checkers {
namespace {

constexpr std::uint64_t edges_between_polls = 1U << 14U;

}  // namespace

bool Opening::applies(const Board& board) {
  const ir::System& system = board.program().system;
  return board.options().use_concreteness && board.options().first_step == 0 && system.locations.size() > 1 &&
         !ir::has_free_values(system) && is_word_sized(system);
}

Opening::Opening(Board& board, Engine engine)
    : board_(board),
      engine_(engine),
      stepper_(board.program().system, domain_),
      failing_steps_(board.plain().checks.size()) {
  const auto reads = [](const ir::Edge& edge) { return edge.effect.kind == ir::Effect::Kind::read_byte; };
  for (const ir::Location& location : board.program().system.locations)
    reads_at_.push_back(std::ranges::any_of(location.edges, reads) ? 1 : 0);
  stepper_.initial_state();
  stepper_.pause_at = reads_at_.data();
  stepper_.step_limit = board.options().bound.value_or(ir::most_steps);
}

void Opening::finish() {
  // Each look at the failures replays from the start, so the looks get rarer.
  for (std::uint64_t slices = 1; !advance(slices);) slices *= 2;
}

bool Opening::advance(std::uint64_t slices) {
  if (is_over_) return true;
  for (std::uint64_t done = 0; done < slices && !is_over_; ++done) is_over_ = board_.should_stop() || run_slice();
  post_failures();
  if (is_over_) conclude();
  return is_over_;
}

bool Opening::run_slice() {
  stepper_.fuel = edges_between_polls;
  for (Stop stop = Stop::arrived;; stop = stepper_.run()) {
    if (stepper_.strayed && board_.program().trusts_returns) throw UnexpectedJump{};
    if (stop == Stop::arrived && (reads_at_[stepper_.location()] != 0 || stepper_.steps() > stepper_.step_limit))
      return true;
    if (stop == Stop::arrived && stepper_.fuel == 0) return false;
    has_ended_ = stop == Stop::ended || (stop == Stop::site && stepper_.site().is_assumption());
    if (has_ended_) return true;
    if (stop != Stop::site) continue;
    const ir::CheckId check = stepper_.site().check;
    if (!failing_steps_[check]) {
      failing_steps_[check] = std::min(stepper_.steps() + stepper_.operand(1).word, ir::most_steps);
      unposted_.emplace_back(check, *failing_steps_[check]);
    }
    has_ended_ = board_.plain().checks[check].ends_run;
    if (has_ended_) return true;
  }
}

void Opening::post_failures() {
  std::erase_if(unposted_, [&](const auto& failure) { return failure.second > stepper_.step_limit; });
  if (unposted_.empty()) return;
  if (board_.options().stop_at_first) unposted_.resize(1);
  for (const auto& [check, step] : unposted_) {
    if (step > 0) board_.post_bound(engine_, check, step - 1);
  }
  board_.try_witness(engine_, {}, unposted_.back().second);
  unposted_.clear();
}

void Opening::conclude() {
  board_.count("steps run concretely", stepper_.steps());
  if (!has_ended_ && reads_at_[stepper_.location()] != 0 && stepper_.steps() <= stepper_.step_limit) {
    return board_.post_end_of_opening(stepper_.save());
  }
  if (stepper_.steps() > stepper_.step_limit) board_.post_reason(engine_, "the run went past the bound");
  for (ir::CheckId check = 0; check < failing_steps_.size(); ++check) {
    const ir::Step first_open_step = failing_steps_[check].value_or(stepper_.steps());
    if (has_ended_ && !failing_steps_[check]) {
      board_.post_safe(engine_, check);
    } else if (engine_ == Engine::bmc && first_open_step > 0) {
      board_.post_bound(engine_, check, std::min(first_open_step - 1, stepper_.step_limit));
    }
  }
}

}  // namespace brainscan::checkers

#include "checkers/induction/ledger.hpp"

#include <algorithm>

#include "checkers/induction/unroller.hpp"
#include "ir/constant_array.hpp"

namespace brainscan::checkers::induction {
namespace {

using ir::Term;
using Kind = Machine::Draw::Kind;

FreeValue free_value(const ir::Terms& terms, ir::Step frame, ir::VariableId variable, Term value) {
  if (!terms.sort(value).is_array()) return {frame, variable, terms.bits(value)};
  const std::optional<ir::ConstantArray> contents = ir::constant_array(terms, value);
  if (!contents) throw InternalError("a solver gave no contents for an array");
  FreeValue result{frame, variable, terms.bits(contents->background)};
  for (const auto& [index, element] : contents->elements) result.elements[terms.bits(index)] = terms.bits(element);
  return result;
}

/// With a number of steps within which it fails.
std::pair<Witness, ir::Step> witness_of(Machine& machine, const Run& run) {
  const ir::Terms& terms = machine.terms;
  const auto value_in_run = [&](std::size_t round, Term leaf) {
    return run[round].contains(leaf) ? run[round].at(leaf) : machine.zero(terms.sort(leaf));
  };
  std::vector<Term> needed{machine.most_steps};
  for (const Machine::Draw& draw : machine.draws) needed.push_back(draw.happens);
  for (const Machine::Draw& draw : machine.draws) {
    if (draw.kind == Kind::byte) needed.push_back(draw.value);
  }
  Unroller now(machine, machine.states_behind(needed), Unroller::Start::initially, value_in_run);
  Witness witness;
  ir::Step frame = 0;
  ir::Step steps = 0;
  for (std::size_t round = 0; round < run.size(); ++round) {
    if (round > 0) now.advance();
    const Term more_steps = now(machine.most_steps);
    steps = std::min(steps + terms[more_steps].value, ir::most_steps);
    for (const auto& [kind, happens, value, variable] : machine.draws) {
      if (now(happens) != ir::Terms::yes || (kind == Kind::initial_value && round > 0)) continue;
      const Term drawn = now(value);
      if (kind == Kind::havoc) {
        ++frame;
      } else if (kind == Kind::byte) {
        witness.input.push_back(static_cast<std::uint8_t>(terms[drawn].value));
      } else {
        witness.free_values.push_back(free_value(terms, frame, variable, drawn));
      }
    }
  }
  return {std::move(witness), steps};
}

}  // namespace

Ledger::Ledger(Board& board, const Machine& machine) : board_(&board), statuses_(machine.goals.size(), Status::open) {
  std::ranges::transform(machine.goals, std::back_inserter(checks_), &Machine::Goal::check);
}

std::vector<std::size_t> Ledger::open_goals() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::size_t> goals;
  for (std::size_t goal = 0; goal < checks_.size(); ++goal) {
    const bool is_wanted = checks_[goal] == ir::no_id || board_->is_open(checks_[goal]);
    if (statuses_[goal] == Status::open && is_wanted) goals.push_back(goal);
  }
  return goals;
}

std::vector<std::size_t> Ledger::proved_goals() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::size_t> goals;
  for (std::size_t goal = 0; goal < checks_.size(); ++goal) {
    if (statuses_[goal] == Status::proved) goals.push_back(goal);
  }
  return goals;
}

void Ledger::prove(const std::vector<std::size_t>& goals) {
  const std::scoped_lock lock(mutex_);
  for (const std::size_t goal : goals) {
    if (statuses_[goal] == Status::refuted) throw InternalError("induction has proved a check that it found to fail");
    statuses_[goal] = Status::proved;
  }
  for (std::size_t goal = 0; goal < checks_.size(); ++goal) {
    if (checks_[goal] == ir::no_id && statuses_[goal] != Status::proved) return;
  }
  for (std::size_t goal = 0; goal < checks_.size(); ++goal) {
    if (statuses_[goal] != Status::proved || checks_[goal] == ir::no_id) continue;
    // A check that has failed is posted too, so that the board sees the contradiction.
    if (board_->is_open(checks_[goal]) || board_->failing_step(checks_[goal])) {
      board_->post_safe(Engine::induction, checks_[goal]);
    }
  }
}

void Ledger::refute(const std::vector<std::size_t>& goals, Machine& machine, const Run& run) {
  if (std::ranges::any_of(goals, [&](std::size_t goal) { return checks_[goal] == ir::no_id; })) {
    if (board_->program().trusts_returns) throw UnexpectedJump{};
    throw OutOfReach("induction cannot follow a computed jump that is not a return to the caller");
  }
  {
    const std::scoped_lock lock(mutex_);
    for (const std::size_t goal : goals) statuses_[goal] = Status::refuted;
  }
  const auto [witness, steps] = witness_of(machine, run);
  board_->try_witness(Engine::induction, witness, steps);
  const auto is_confirmed = [&](std::size_t goal) { return board_->failing_step(checks_[goal]).has_value(); };
  if (std::ranges::all_of(goals, is_confirmed) || board_->should_stop()) return;
  if (board_->options().first_step == 0) throw InternalError("an input found by induction does not replay");
  board_->post_reason(Engine::induction, "induction does not go past a failure before the first step asked for");
}

}  // namespace brainscan::checkers::induction

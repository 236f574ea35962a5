#include "checkers/bmc/decider.hpp"

#include <algorithm>

namespace brainscan::checkers {

using ir::CheckId;
using ir::Step;
using ir::Term;

Decider::Decider(Board& board, Oracle& oracle)
    : board_(board),
      oracle_(oracle),
      bound_(board.options().bound.value_or(ir::most_steps)),
      first_open_step_(board.plain().checks.size()) {}

std::optional<Step> Decider::last_wanted_step() const {
  if (board_.open_checks() > 0) return bound_;
  std::optional<Step> last;
  for (CheckId check = 0; check < first_open_step_.size(); ++check) {
    if (board_.would_be_news(check, first_open_step_[check]))
      last = std::max(last.value_or(0), *board_.failing_step(check) - 1);
  }
  return last;
}

bool Decider::is_settled(const Visit& visit) {
  return !board_.would_be_news(visit.check, std::max(visit.least_step, first_open_step_[visit.check])) ||
         oracle_.is_known_to_be_refuted(visit.when);
}

Term Decider::within(const Visit& visit, Step limit) {
  if (visit.least_step > limit) return ir::Terms::no;
  return limit >= ir::most_steps ? visit.when
                                 : oracle_.terms.bit_and(visit.when, oracle_.terms.ult(visit.step, limit + 1));
}

void Decider::try_quickly(const Explorer& explorer, const Visit& visit) {
  latest_visit_ = std::max(latest_visit_, visit.least_step);
  if (!board_.is_open(visit.check)) return;
  if (const auto sample = oracle_.ask_quickly(within(visit, bound_)).sample) report(explorer, visit, *sample);
}

void Decider::report(const Explorer& explorer, const Visit& visit, Sample& sample) {
  const Step step = sample.evaluate(visit.step);
  // Each replay starts at the beginning. Where findings abound, it goes on past this one to collect the next ones too.
  constexpr std::uint64_t few_reports = 32;
  constexpr Step longest_extension = Step{1} << 22U;
  const Step extension =
      ++reports_ > few_reports ? std::min({step, longest_extension, bound_ - std::min(bound_, step)}) : 0;
  board_.try_witness(Engine::bmc, explorer.witness_for(visit, sample), step + extension);
  if (board_.should_stop() || board_.failing_step(visit.check).value_or(step + 1) <= step) return;
  throw InternalError("the input that bmc found for check " + std::to_string(visit.check) + " does not fail at step " +
                      std::to_string(step));
}

Decider::Outcome Decider::search(const Explorer& explorer, const Visits& visits, Step limit, std::uint64_t effort) {
  std::vector<Term> conditions;
  Visits candidates;
  for (const Visit* visit : visits) {
    if (board_.should_stop()) return Outcome::too_hard;
    const Term condition = within(*visit, limit);
    // Following the conjuncts takes time for each, so it is not done for a crowd of visits.
    constexpr std::size_t crowd = 64;
    const Oracle::Reply reply =
        conditions.size() < crowd ? oracle_.ask_without_solver(condition) : oracle_.ask_quickly(condition);
    if (reply.sample) {
      report(explorer, *visit, *reply.sample);
      return Outcome::found;
    }
    if (reply.is_refuted()) continue;
    conditions.push_back(condition);
    candidates.push_back(visit);
  }
  if (conditions.empty()) return Outcome::refuted;
  const Oracle::Reply reply = oracle_.ask_solver(conditions, effort);
  if (!reply.sample) return reply.is_refuted() ? Outcome::refuted : Outcome::too_hard;
  const auto holding =
      std::ranges::find_if(conditions, [&](Term condition) { return reply.sample->evaluate(condition) != 0; });
  report(explorer, *candidates[static_cast<std::size_t>(holding - conditions.begin())], *reply.sample);
  return Outcome::found;
}

void Decider::find_horizon(const Explorer& explorer, std::uint64_t effort) {
  horizon_.reset();
  std::vector<Term> doubtful;
  for (const Cut& cut : explorer.cuts()) {
    const Oracle::Reply reply = oracle_.ask_quickly(cut.when);
    if (reply.is_refuted()) continue;
    if (!reply.sample && (!horizon_ || !doubtful.empty())) doubtful.push_back(cut.when);
    if (reply.sample) doubtful.clear();
    horizon_ = std::min(horizon_.value_or(cut.least_step), cut.least_step);
  }
  if (doubtful.empty() || board_.should_stop()) return;
  if ((doubtful.size() == 1 ? oracle_.ask(doubtful[0], effort) : oracle_.ask_solver(doubtful, effort)).is_refuted())
    horizon_.reset();
}

bool Decider::decide(const Explorer& explorer, std::uint64_t effort) {
  // One query for all open checks mostly settles them. If it is too hard, each check gets its own.
  Visits open;
  for (const Visit& visit : explorer.visits()) open.push_back(&visit);
  do {
    std::erase_if(open, [&](const Visit* visit) { return !board_.is_open(visit->check); });
  } while (search(explorer, open, bound_, effort) == Outcome::found);

  find_horizon(explorer, effort);
  std::map<CheckId, Visits> visits_of;
  for (const Visit& visit : explorer.visits()) visits_of[visit.check].push_back(&visit);
  for (CheckId check = 0; check < first_open_step_.size(); ++check) {
    if (!visits_of.contains(check)) conclude(explorer, check, {}, effort);
  }
  bool was_enough = true;
  for (const auto& [check, visits] : visits_of) was_enough = conclude(explorer, check, visits, effort) && was_enough;
  return was_enough;
}

bool Decider::conclude(const Explorer& explorer, CheckId check, const Visits& visits, std::uint64_t effort) {
  if (board_.is_open(check)) {
    const Outcome outcome = search(explorer, visits, bound_, effort);
    if (outcome == Outcome::too_hard) {
      Step least = ir::most_steps;
      for (const Visit* visit : visits)
        least = oracle_.is_known_to_be_refuted(visit->when) ? least : std::min(least, visit->least_step);
      if (least > 0) post_bound(check, least - 1);
      return false;
    }
    if (outcome == Outcome::refuted) {
      // A visit that may come after the bound is an obligation still: `safe` needs it refuted at any step.
      if (is_complete() && are_impossible(visits, effort)) {
        board_.post_safe(Engine::bmc, check);
      } else {
        post_bound(check, bound_);
      }
      return true;
    }
  }
  if (!board_.failing_step(check) || !board_.would_be_news(check, first_open_step_[check])) return true;
  return tighten(explorer, check, visits, effort);
}

bool Decider::are_impossible(const Visits& visits, std::uint64_t effort) {
  return std::ranges::all_of(visits, [&](const Visit* visit) { return oracle_.ask(visit->when, effort).is_refuted(); });
}

/// Finds the smallest step by bisection. It starts just below the known one, which often is the smallest.
bool Decider::tighten(const Explorer& explorer, CheckId check, const Visits& visits, std::uint64_t effort) {
  Step lowest = ir::most_steps;
  for (const Visit* visit : visits) lowest = std::min(lowest, visit->least_step);
  lowest = std::max(lowest, first_open_step_[check]);
  for (bool is_first = true;; is_first = false) {
    const Step known = *board_.failing_step(check);
    if (lowest >= known) {
      if (known > 0) post_bound(check, known - 1);
      return true;
    }
    const Step limit = is_first ? known - 1 : lowest + (known - 1 - lowest) / 2;
    const Outcome outcome = search(explorer, visits, limit, effort);
    if (outcome == Outcome::too_hard) return false;
    if (outcome == Outcome::found) continue;
    lowest = limit + 1;
    post_bound(check, limit);
  }
}

std::optional<Step> Decider::covered() const {
  if (horizon_ == 0) return std::nullopt;
  return std::min(bound_, horizon_ ? *horizon_ - 1 : latest_visit_);
}

void Decider::note_exhaustive_search(Step step) {
  horizon_.reset();
  for (CheckId check = 0; check < first_open_step_.size(); ++check) {
    // Once a check has a finding, the runs look for an earlier one only if smallest steps are wanted.
    if (!board_.would_be_news(check, 0)) continue;
    const Step first_failure = board_.failing_step(check).value_or(step + 1);
    if (first_failure > 0) post_bound(check, std::min(step, first_failure - 1));
  }
}

/// For a bound that holds for the runs that were explored. Those that were cut may lower it.
void Decider::post_bound(CheckId check, Step bound) {
  if (horizon_ == 0) return;
  bound = std::min({bound, bound_, horizon_.value_or(ir::most_steps) - 1});
  first_open_step_[check] = std::max(first_open_step_[check], bound + 1);
  board_.post_bound(Engine::bmc, check, bound);
}

}  // namespace brainscan::checkers

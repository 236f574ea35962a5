#include "checkers/engines/intervals/alarms.hpp"

#include <bit>

#include "domains/intervals/splitting.hpp"

namespace brainscan::checkers::intervals {
namespace {

using domains::Split;

constexpr std::size_t longest_trace = 200;
constexpr ir::Step first_stage = ir::Step{1} << 20U;
constexpr std::uint64_t least_splitting_work = 1000;

std::string explain(Loss loss) {
  switch (loss) {
    case Loss::none: return "the sets do not show how the values here depend on each other";
    case Loss::joined: return "paths were joined";
    case Loss::widened: return "the sets were widened";
    case Loss::tape_folded: return "distant cells were summarised";
    case Loss::recursion_summarised: return "recursive calls were summarised";
    case Loss::keys_dropped: return "too many states were merged into one";
  }
  return {};
}

}  // namespace

Alarms::Alarms(Context& context, Candidates& candidates)
    : context_(context), candidates_(candidates), checks_(context.subject.system.checks.size()) {}

bool Alarms::wants(ir::CheckId check, const Path& path) {
  Record& record = checks_[check];
  if (!context_.board.is_open(check)) return false;
  if (!record.alarm) return true;
  // Only an input is still to be gained, and each failed attempt makes the next less promising.
  ++record.visits;
  return std::has_single_bit(record.visits) || (path.loss == Loss::none && record.visits < 16);
}

void Alarms::raise(const Visit& visit, domains::Facts facts) {
  const std::uint64_t splitting_work = context_.rung.splitting_work;
  if (splitting_work != 0) {
    // Splitting pays most before the first alarm, while it can still lead to a proof.
    const std::uint64_t work = checks_[visit.check].alarm ? splitting_work / 16 : splitting_work;
    if (domains::split_leaves(context_.arena, facts, work, [this] { return context_.board.should_stop(); }) ==
        Split::contradictory)
      return;
  }
  try_inputs(visit, facts);
  std::shared_ptr<const Alarm>& alarm = checks_[visit.check].alarm;
  if (alarm || !context_.board.is_open(visit.check)) return;
  const Path& path = visit.path;
  std::vector<ir::LocationId> trace = context_.trail.locations(path.trail, longest_trace);
  if (trace.empty() || trace.back() != visit.location) trace.push_back(visit.location);
  alarm =
      std::make_shared<const Alarm>(Alarm{.trace = std::move(trace),
                                          .precision_lost_at = path.loss == Loss::none ? visit.location : path.lost_at,
                                          .how_precision_was_lost = explain(path.loss),
                                          .sets = visit.describe()});
}

void Alarms::try_inputs(const Visit& visit, const domains::Facts& facts) {
  domains::Arena& arena = context_.arena;
  // Guesses that fail may take only a share of the search's time.
  if (work_on_guesses_ > context_.rung.work / 2 + arena.work / 8) return;
  const std::uint64_t work_before = arena.work;
  const Path& path = visit.path;
  domains::Facts all = context_.trail.recall(arena, path.trail, facts);
  const Split split = domains::split_leaves(arena, all, least_splitting_work + context_.rung.splitting_work / 16,
                                            [this] { return context_.board.should_stop(); });
  if (split == Split::contradictory && path.loss == Loss::none) return;

  // A run that leaves the path may never end, so a guess gets a limit that is quick to reach.
  const bool is_certain = path.loss == Loss::none && split == Split::satisfied;
  const ir::Step guessed_limit = std::min(2 * visit.most_steps + context_.rung.work / 16, 16 * context_.rung.work);
  const ir::Step limit = is_certain ? visit.most_steps : guessed_limit;
  for (const bool greatest : {false, true}) {
    const Witness witness = context_.trail.witness(arena, path.trail, all, greatest);
    // The run may go on for ever after a mark, and the upper bound may be far too high, so approach it in stages.
    for (ir::Step stage = std::max(2 * visit.least_steps, first_stage); context_.board.is_open(visit.check);
         stage *= 16) {
      replay(witness, std::min(stage, limit));
      if (stage >= limit) break;
      stage = std::min(stage, ir::most_steps / 16);
    }
  }
  if (context_.board.is_open(visit.check)) work_on_guesses_ += arena.work - work_before;
}

void Alarms::replay(const Witness& witness, ir::Step step_limit) {
  if (witness.free_values.empty()) {
    const auto [tried, is_new] = candidates_.try_emplace(witness.input, step_limit);
    if (!is_new && tried->second >= step_limit) return;
    // A higher limit is at least doubled, so that many checks along one run cost few replays.
    if (!is_new) tried->second = step_limit = std::min(std::max(step_limit, tried->second * 2), ir::most_steps);
  }
  context_.arena.work += 200 + std::min(step_limit / 32, context_.rung.work / 16);
  context_.board.try_witness(Engine::intervals, witness, step_limit, context_.rung.number);
}

bool Alarms::are_everywhere() {
  while (first_provable_ < checks_.size() &&
         (checks_[first_provable_].alarm || !context_.board.is_open(first_provable_))) {
    ++first_provable_;
  }
  return first_provable_ == checks_.size();
}

}  // namespace brainscan::checkers::intervals

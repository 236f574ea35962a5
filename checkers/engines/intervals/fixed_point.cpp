#include "checkers/engines/intervals/fixed_point.hpp"

#include <numeric>

#include "checkers/engines/intervals/cover.hpp"
#include "checkers/engines/intervals/merge.hpp"

namespace brainscan::checkers::intervals {
namespace {

using ir::Word;

constexpr Word longest_period = 64;
constexpr Word longest_left_end = 128;
constexpr std::size_t most_bytes_to_merge = std::size_t{256} << 10U;
constexpr unsigned deepest_recursion = 32;

/// After so many widenings of one state, landmarks and then relations are given up, which forces an end.
constexpr unsigned widenings_with_landmarks = 12;
constexpr unsigned widenings_with_relations = 20;
/// A state that enters a loop from outside is only joined, since the outer loop widens for itself.
constexpr unsigned merges_without_widening = 48;

/// Linear in the program's size.
std::uint64_t budget_for(const Context& context) {
  constexpr std::uint64_t medium_size = 4000;
  const std::uint64_t size = context.subject.size;
  return context.rung.work + 40 * size +
         (context.rung.overrun == Rung::Overrun::stop ? 0 : 200 * std::min(size, medium_size));
}

template <class Range, class Projection>
auto& nearest(Context& context, Range& candidates, const Path& path, const Projection& path_of) {
  auto* best = &candidates.front();
  std::size_t least = ~std::size_t{0};
  for (auto& candidate : candidates) {
    const std::size_t apart = candidates.size() == 1 ? 0 : distance(context, std::invoke(path_of, candidate), path);
    if (apart <= least) std::tie(best, least) = std::pair{&candidate, apart};
  }
  return *best;
}

}  // namespace

FixedPoint::FixedPoint(Context& context, Executor& executor, Alarms* alarms, Duties duties, Word period)
    : context_(context),
      executor_(executor),
      alarms_(alarms),
      duties_(duties),
      start_(context.arena.work),
      budget_(budget_for(context)),
      period_(period) {}

FixedPoint::Effort FixedPoint::effort() const {
  const std::uint64_t spent = context_.arena.work - start_;
  return spent < budget_ && !is_bloated_ ? Effort::full : spent < 2 * budget_ ? Effort::joins_only : Effort::least;
}

void FixedPoint::run(std::vector<Path> starts) {
  const std::uint64_t limit =
      start_ + std::array{1U, 2U, 16U}[static_cast<std::size_t>(context_.rung.overrun)] * budget_;
  for (Path& path : starts) arrive(std::move(path));
  while (!context_.has_given_up() && (!ready_.empty() || !waiting_.empty())) {
    if (context_.arena.work > limit) context_.omission = "the search did not settle within its budget";
    if (duties_.observations == nullptr && alarms_->are_everywhere()) context_.omission = "every check has an alarm";
    if (!ready_.empty()) {
      Path path = std::move(ready_.back());
      ready_.pop_back();
      step(std::move(path));
      continue;
    }
    auto next = waiting_.extract(waiting_.begin());
    for (Path& path : next.mapped()) {
      if (effort() == Effort::least && next.key().partition.size() > 1) {
        // It has waited since better times, and would be costly to merge as it is.
        arrive(std::move(path));
        continue;
      }
      if (!is_head(path)) {
        ready_.push_back(std::move(path));
        continue;
      }
      admit(heads_[next.key().order].partitions[next.key().partition], std::move(path), next.mapped().size() == 1);
    }
  }
}

/// A path with fuel runs freely, past the places where it would otherwise wait.
void FixedPoint::step(Path path) {
  Executor::Pauses pauses;
  if (path.fuel == 0) {
    path.fuel = longest_stretch;
    pauses = {(duties_.observed != nullptr ? *duties_.observed : context_.subject.meeting_points).data(), true};
  }
  while (std::optional<Path> without_gap = open_gap(context_, path)) {
    without_gap->fuel = 0;
    ready_.push_back(std::move(*without_gap));
    if (effort() == Effort::least) blur_tape(context_, path);
  }
  for (Path& next : executor_.advance(std::move(path), pauses)) arrive(std::move(next));
}

/// Every cycle passes one of these: without its call string, a path may circle through calls and returns alone.
bool FixedPoint::is_head(const Path& path) const {
  return context_.subject.program.flow.is_loop_head(path.location()) ||
         (path.has_lost_calls && (path.has_called || path.has_jumped));
}

bool FixedPoint::has_come_round(const Path& path) const {
  const ir::Flow& flow = context_.subject.program.flow;
  if (path.has_jumped || (path.has_called && path.has_lost_calls)) return true;
  if (path.has_called || path.came_from == ir::no_id) return false;
  return flow.rank(path.location()) <= flow.rank(path.came_from) &&
         flow.rank(path.came_from) <= flow.last_rank(path.location());
}

/// A loop head comes after its body, so that all paths of one round meet there, and an inner head before an outer one.
FixedPoint::Words FixedPoint::order_of(const Path& path) const {
  const ir::Flow& flow = context_.subject.program.flow;
  const ir::LocationId here = path.location();
  Words order;
  for (const ir::LocationId call : path.machine.calls) order.push_back(Word{flow.rank(call)} << 32U);
  order.push_back(flow.is_loop_head(here) ? Word{flow.last_rank(here)} << 32U | ~flow.rank(here)
                                          : Word{flow.rank(here)} << 32U);
  context_.arena.work += 2 + order.size();
  return order;
}

FixedPoint::Words FixedPoint::partition_of(const Path& path, Detail detail) const {
  const Subject& subject = context_.subject;
  constexpr Word no_word = ~Word{0};
  Words partition{Word{path.location()} << 2U | (path.has_lost_calls ? 1U : 0U) | (is_head(path) ? 2U : 0U)};
  const auto add = [&](ir::VariableId id) {
    const domains::Value value = path.machine.values[id];
    partition.push_back(value.shadow ? no_word : value.word);
  };
  if (detail < Detail::blurred_tape && subject.cursor != ir::no_id) {
    add(subject.cursor);
    for (const auto* gap : {&path.left_gap, &path.right_gap}) partition.push_back(*gap ? (*gap)->at : no_word);
  }
  if (detail < Detail::no_keys && !path.has_lost_calls) std::ranges::for_each(subject.keys, add);
  return partition;
}

void FixedPoint::arrive(Path path) {
  const ir::LocationId here = path.location();
  path.fuel = 0;
  summarise_calls(path);
  const bool is_observed =
      duties_.observed != nullptr ? (*duties_.observed)[here] != 0 : context_.subject.program.flow.is_loop_head(here);
  if (duties_.observations != nullptr && is_observed) duties_.observations->observe(context_, path);
  if (is_head(path)) {
    if (!tidy(context_, path)) return;
    Key key{order_of(path)};
    key.partition = enter_partition(heads_[key.order], path);
    std::vector<Path>& others = waiting_[std::move(key)];
    wait(others, std::move(path));
  } else if (context_.subject.meeting_points[here] != 0 && !(waiting_.empty() && ready_.empty())) {
    const bool is_blurred = effort() == Effort::least;
    if (is_blurred) blur_tape(context_, path);
    std::vector<Path>& others =
        waiting_[{order_of(path), partition_of(path, is_blurred ? Detail::blurred_tape : Detail::exact)}];
    wait(others, std::move(path));
  } else {
    ready_.push_back(std::move(path));
  }
}

/// Past the allowed depth, a recursive call goes on under the call string of the procedure's outermost call.
void FixedPoint::summarise_calls(Path& path) const {
  std::vector<ir::LocationId>& calls = path.machine.calls;
  if (!path.has_called || calls.empty()) return;
  const Effort left = effort();
  // Frames can only be folded if the stack has a cursor. Otherwise a summary loses the return addresses, so put it off.
  const unsigned depth = context_.subject.cursor != ir::no_id ? context_.rung.recursion : deepest_recursion;
  const std::ptrdiff_t allowed = path.has_lost_calls || left != Effort::full ? 1 : depth;
  const auto callee = [&](ir::LocationId call) { return context_.subject.callee(call); };
  if (left == Effort::least) {
    calls.clear();
  } else if (std::ranges::count(calls, callee(calls.back()), callee) > allowed) {
    calls.erase(std::ranges::find(calls, callee(calls.back()), callee) + 1, calls.end());
  } else {
    return;
  }
  path.has_lost_calls = true;
  path.lose(left == Effort::least ? Loss::keys_dropped : Loss::recursion_summarised);
}

FixedPoint::Words FixedPoint::enter_partition(Head& head, Path& path) {
  const Rung& rung = context_.rung;
  const bool is_next_round = has_come_round(path);
  // A loop that is unrolled starts afresh each time, so that it does not mix the rounds of the loops around it.
  if (!is_next_round && rung.unrolled_rounds != 0 && effort() == Effort::full) head = {.detail = head.detail};
  if (head.detail == Detail::exact) {
    // A cursor that moves into the left gap keeps its index, and the stored cells grow in number instead.
    const Word length = path.left_gap ? stored_cells(context_.subject, path) : 0;
    const bool is_new = head.seen_keys.insert(partition_of(path, head.detail)).second || length > head.longest_tape;
    head.longest_tape = std::max(head.longest_tape, length);
    if (is_next_round && is_new) note_drift(head, path);
  }
  if (head.partitions.size() >
      32 + 8 * rung.drifts + (layout_ ? 8 * layout_->left_end + 64 * context_.rung.window + 16 * layout_->window : 0)) {
    head.detail = head.detail < Detail::no_keys ? Detail::no_keys : Detail::blurred_tape;
    head.partitions.clear();
  }
  if (effort() == Effort::least) head.detail = Detail::blurred_tape;
  if ((!is_next_round || !head.first_position) && head.detail == Detail::exact &&
      context_.subject.cursor != ir::no_id) {
    head.first_position = path.machine.values[context_.subject.cursor].word;
  }
  reduce_detail(head, path);
  Words partition = partition_of(path, head.detail);
  // Records that end in different places would blur each other with the background.
  const bool keeps_lengths =
      layout_ && context_.rung.is_relational && head.detail != Detail::blurred_tape && !path.right_gap;
  if (keeps_lengths)
    partition.push_back((stored_cells(context_.subject, path) + layout_->period - 1) / layout_->period);
  head.partitions.try_emplace(partition);
  return partition;
}

/// A round of the loop has led to keys or a tape that its head has not seen.
void FixedPoint::note_drift(Head& head, const Path& path) {
  const Subject& subject = context_.subject;
  if (subject.cursor != ir::no_id && head.first_position && !path.left_gap) {
    const auto [low, high] = std::minmax(*head.first_position, path.machine.values[subject.cursor].word);
    head.stride = std::gcd(head.stride, high - low);
  }
  // Concrete rounds are cheap, and end or use up the budget.
  const bool is_free =
      context_.rung.unrolled_rounds != 0 && !path.has_forked && !path.has_read && effort() == Effort::full;
  if (is_free) {
    head.partitions.clear();
    return head.seen_keys.clear();
  }
  if (++head.drifts <= context_.rung.drifts) return;
  head.detail = Detail::folded_tape;
  if (head.stride == 0 || head.stride > longest_period) return;
  const Word common = std::lcm(std::max<Word>(period_, 1), head.stride);
  if (common <= longest_period) period_ = common;
}

void FixedPoint::reduce_detail(Head& head, Path& path) {
  if (head.detail == Detail::exact) return;
  if (head.detail != Detail::blurred_tape && can_fold(context_.subject, path)) {
    if (!layout_) {
      const Word period = std::max<Word>(period_, 1);
      const Word window = period * context_.rung.window;
      layout_ = {period, std::min(head.first_position.value_or(0) + window, longest_left_end), window};
    }
    fold_tape(context_, path, *layout_);
    forget_stale_facts(context_, path);
  } else if (context_.subject.cursor != ir::no_id) {
    head.detail = Detail::blurred_tape;
    blur_tape(context_, path);
    forget_stale_facts(context_, path);
  }
  if (head.detail >= Detail::no_keys) path.lose(Loss::keys_dropped);
}

void FixedPoint::wait(std::vector<Path>& others, Path path) {
  if (others.empty()) return others.push_back(std::move(path));
  if (!is_head(path)) {
    if (others.size() == 1 && !tidy(context_, others.front())) others.clear();
    if (!tidy(context_, path)) return;
  }
  if (width() > 1 && std::ranges::any_of(others, [&](const Path& other) { return covers(context_, other, path); }))
    return;
  if (others.size() < width()) return others.push_back(std::move(path));
  Path& other = nearest(context_, others, path, std::identity{});
  // A history in which the input goes on leads to more.
  if (other.has_input_ended && !path.has_input_ended) std::swap(other, path);
  other = merge(context_, other, path).path;
  // If either has come round a loop, so has their join.
  if (is_head(path) && has_come_round(path)) other.has_jumped = true;
}

void FixedPoint::admit(Partition& partition, Path path, bool is_alone) {
  const bool is_steady = is_alone && !path.has_forked && !path.has_read && has_come_round(path);
  path.has_forked = path.has_read = false;
  if (is_steady && context_.rung.unrolled_rounds != 0 && effort() == Effort::full) {
    const std::size_t bytes = bytes_in(path.machine);
    context_.arena.work += bytes / 4096;
    is_bloated_ = bytes > most_bytes_to_merge;
  }
  if (effort() == Effort::full && !path.has_lost_calls && partition.rounds < context_.rung.unrolled_rounds) {
    if (!is_steady) ++partition.rounds;
    if (is_steady && duties_.observations == nullptr)
      path.fuel = free_run_ = std::min(2 * free_run_, longest_stretch / 4);
    return release(path, false);
  }
  std::vector<Stored>& stored = partition.stored;
  if (std::any_of(stored.rbegin(), stored.rend(), [&](const Stored& old) { return covers(context_, old.path, path); }))
    return;
  if (stored.size() >= width()) return widen_into(nearest(context_, stored, path, &Stored::path), path);
  release(path, false);
  stored.push_back({std::move(path)});
}

void FixedPoint::widen_into(Stored& stored, const Path& path) {
  const bool is_hurried = effort() == Effort::least;
  MergeOptions options{.widens = has_come_round(path) || is_hurried || stored.merges >= merges_without_widening,
                       .uses_landmarks = !is_hurried && stored.widenings < widenings_with_landmarks,
                       .flattens = is_hurried || stored.widenings >= widenings_with_relations};
  if (duties_.limits != nullptr) {
    options.limit = [&](Slot slot) { return duties_.limits->find(context_.subject, path, slot); };
  }
  ++stored.merges;
  if (options.widens) ++stored.widenings;
  Merged merged = merge(context_, stored.path, path, options);
  stored.path = std::move(merged.path);
  has_widened_ = has_widened_ || merged.was_widened;
  release(stored.path, merged.was_widened);
}

void FixedPoint::release(const Path& path, bool was_widened) {
  constexpr unsigned most_iterations = 500;
  if (duties_.posts_iterations && context_.subject.program.flow.is_loop_head(path.location()) &&
      ++iterations_ <= most_iterations) {
    context_.board.post_iteration({describe(context_, path), context_.rung.number, was_widened});
  }
  ready_.push_back(path);
}

}  // namespace brainscan::checkers::intervals

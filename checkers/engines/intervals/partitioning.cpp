#include "checkers/engines/intervals/partitioning.hpp"

#include <numeric>

namespace brainscan::checkers::intervals {

using domains::Loss;
using ir::Word;

namespace {

/// A block that one state lacks would seem to have no size in their join, so this part of a key is never given up.
Key with_blocks(Key key, const WorkItem& item) {
  for (const domains::BlockName name : item.blocks) key.push_back(item.space->arena.blocks->place_of(name));
  if (!item.blocks.empty()) key.push_back(item.blocks.size());
  return key;
}

}  // namespace

void Partitioning::summarise_calls(WorkItem& item, Effort effort) const {
  std::vector<ir::LocationId>& calls = item.machine.calls;
  if (!item.has_called || calls.empty()) return;
  const unsigned depth =
      context_.info.cursor != ir::no_id ? context_.rung.recursion : context_.tuning.deepest_unfolded_recursion;
  const std::ptrdiff_t allowed = item.has_lost_calls || effort != Effort::full ? 1 : depth;
  const auto callee = [&](ir::LocationId call) { return context_.info.callee(call); };
  if (effort == Effort::least) {
    calls.clear();
  } else if (std::ranges::count(calls, callee(calls.back()), callee) > allowed) {
    calls.erase(std::ranges::find(calls, callee(calls.back()), callee) + 1, calls.end());
  } else {
    return;
  }
  item.has_lost_calls = true;
  item.lose(effort == Effort::least ? Loss::keys_dropped : Loss::recursion_summarised);
}

void Partitioning::unfold(WorkItem& item, Effort effort, std::vector<WorkItem>& cases) {
  while (std::optional<domains::AbstractState> without_gap = open_gap(item)) {
    item.has_forked = true;
    cases.push_back({std::move(*without_gap), item.came_from, item.has_called, item.has_jumped, true, item.has_read});
    if (effort == Effort::least) blur_tape(item);
  }
}

Key Partitioning::key_of(const WorkItem& item, Detail detail, bool is_head) const {
  const domains::ProgramInfo& info = context_.info;
  constexpr Word no_word = ~Word{0};
  Key key{Word{item.location()} << 2U | (item.has_lost_calls ? 1U : 0U) | (is_head ? 2U : 0U)};
  const auto add = [&](ir::VariableId id) {
    const domains::Value value = item.machine.values[id];
    key.push_back(value.shadow ? no_word : value.word);
  };
  if (detail < Detail::blurred_tape && info.cursor != ir::no_id) {
    add(info.cursor);
    for (const auto* gap : {&item.left_gap, &item.right_gap}) key.push_back(*gap ? (*gap)->at : no_word);
  }
  if (detail < Detail::no_keys && !item.has_lost_calls) std::ranges::for_each(info.keys, add);
  return key;
}

Key Partitioning::key_at_join(WorkItem& item, Effort effort) const {
  if (effort == Effort::least) blur_tape(item);
  return with_blocks(key_of(item, effort == Effort::least ? Detail::blurred_tape : Detail::exact, false), item);
}

/// Enough for the rounds before the tape is folded, and for the places that the cursor and the gaps can then have.
std::size_t Partitioning::most_partitions() const {
  const Rung& rung = context_.rung;
  const std::size_t layouts =
      32 + 8 * rung.moving_rounds + (layout_ ? 8 * layout_->left_end + 64 * rung.window + 16 * layout_->window : 0);
  return context_.arena.blocks ? 8 * layouts : layouts;
}

Key Partitioning::key_at_head(const Key& place, WorkItem& item, bool is_next_round, Effort effort) {
  Head& head = heads_[place];
  const ir::VariableId cursor = context_.info.cursor;
  // A loop that is unrolled starts afresh each time, so that it does not mix the rounds of the loops around it.
  if (!is_next_round && context_.rung.unrolled_rounds != 0 && effort == Effort::full) head = {.detail = head.detail};
  if (head.detail == Detail::exact) {
    // A cursor that moves into the left gap keeps its index, and the stored cells grow in number instead.
    const Word length = item.left_gap ? stored_cells(item) : 0;
    const bool is_new = head.seen_keys.insert(key_of(item, head.detail, true)).second || length > head.longest_tape;
    head.longest_tape = std::max(head.longest_tape, length);
    if (is_next_round && is_new) note_move(head, item);
  }
  if (head.partitions.size() > most_partitions()) {
    head.detail = head.detail < Detail::no_keys ? Detail::no_keys : Detail::blurred_tape;
    head.partitions.clear();
  }
  if (effort == Effort::least) head.detail = Detail::blurred_tape;
  if ((!is_next_round || !head.first_position) && head.detail == Detail::exact && cursor != ir::no_id)
    head.first_position = item.machine.values[cursor].word;
  reduce_detail(head, item);
  Key key = with_blocks(key_of(item, head.detail, true), item);
  // Tapes that end in different places would mix their last records with the background.
  if (layout_ && context_.arena.is_relational() && head.detail != Detail::blurred_tape && !item.right_gap)
    key.push_back((stored_cells(item) + layout_->period - 1) / layout_->period);
  head.partitions.try_emplace(key);
  return key;
}

/// A round of the loop has led to keys or a tape that its head has not seen.
void Partitioning::note_move(Head& head, const WorkItem& item) {
  const ir::VariableId cursor = context_.info.cursor;
  if (cursor != ir::no_id && head.first_position && !item.left_gap) {
    const auto [low, high] = std::minmax(*head.first_position, item.machine.values[cursor].word);
    head.stride = std::gcd(head.stride, high - low);
  }
  if (++head.moving_rounds <= context_.rung.moving_rounds) return;
  head.detail = Detail::folded_tape;
  if (head.stride == 0 || head.stride > context_.tuning.longest_period) return;
  const Word common = std::lcm(std::max<Word>(period_, 1), head.stride);
  if (common <= context_.tuning.longest_period) period_ = common;
}

void Partitioning::reduce_detail(Head& head, WorkItem& item) {
  if (head.detail == Detail::exact) return;
  if (head.detail != Detail::blurred_tape && can_fold(item)) {
    if (!layout_) {
      const Word period = std::max<Word>(period_, 1);
      const Word window = period * context_.rung.window;
      layout_ = {period, std::min(head.first_position.value_or(0) + window, context_.tuning.longest_left_end), window};
    }
    fold_tape(item, *layout_);
    forget_stale_facts(item);
  } else if (context_.info.cursor != ir::no_id) {
    head.detail = Detail::blurred_tape;
    blur_tape(item);
    forget_stale_facts(item);
  }
  if (head.detail >= Detail::no_keys) item.lose(Loss::keys_dropped);
}

}  // namespace brainscan::checkers::intervals

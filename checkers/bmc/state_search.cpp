#include "checkers/bmc/state_search.hpp"

#include <algorithm>
#include <bit>

#include "checkers/bmc/live.hpp"

namespace brainscan::checkers {
namespace {

using domains::Memory;

constexpr unsigned byte_values = 256;
constexpr std::uint64_t first_edges = 2048;
constexpr std::uint64_t most_edges = std::uint64_t{1} << 18U;
constexpr std::size_t most_waiting = 5000;
constexpr std::size_t most_seen = 50'000;
constexpr std::uint64_t edges_for_a_page = 16;

bool are_equal(const State& a, const State& b) {
  return a.location == b.location && a.calls == b.calls && a.values == b.values &&
         std::ranges::equal(a.arrays, b.arrays, &Memory::has_contents_of);
}

}  // namespace

StateSearch::StateSearch(Board& board) : board_(board), trials_(board, Engine::bmc) {
  waiting_.push(std::make_shared<Run>(Run{.state = trials_.start(), .edges = first_edges}));
}

void StateSearch::work(std::uint64_t limit) {
  while (edges() < limit && is_promising() && !board_.should_stop()) {
    const std::shared_ptr<Run> earliest = waiting_.top();
    waiting_.pop();
    expand(*earliest);
    has_overflowed_ = waiting_.size() > most_waiting || seen_.size() > most_seen;
  }
  if (waiting_.empty()) trials_.post_the_rest_safe();
}

void StateSearch::expand(const Run& run) {
  if (run.read == nullptr || run.has_input_ended) return follow(run);
  has_read_twice_ = has_read_twice_ || run.last_byte != ir::no_id;
  const std::vector<ir::VariableId>& results = run.read->results;
  Run next = run;
  // A program that is not told of the end of the input cannot tell it from zeros.
  if (results.size() > 1) {
    follow({.state = run.state, .last_byte = run.last_byte, .has_input_ended = true, .edges = run.edges});
    next.state.values[results[1]] = {1};
  }
  for (unsigned byte = 0; byte < byte_values; ++byte) {
    next.state.values[results[0]] = {byte};
    follow(next, byte);
  }
}

/// `byte` has been delivered to the run, and is only added to its input if that is needed again.
void StateSearch::follow(const Run& run, std::optional<std::uint8_t> byte) {
  const Trials::Outcome& outcome = trials_.run_to_read(run.state, run.edges);
  if (!outcome.news.empty()) {
    Input input = byte ? Input{*byte} : Input{};
    for (std::uint32_t at = run.last_byte; at != ir::no_id; at = bytes_[at].previous) input.push_back(bytes_[at].value);
    std::ranges::reverse(input);
    trials_.post(std::move(input), outcome.news.back().second);
  }
  if (outcome.has_ended || outcome.is_past_bound) return;

  const std::uint64_t edges = outcome.read != nullptr ? first_edges : std::min(2 * run.edges, most_edges);
  const auto later =
      std::make_shared<Run>(Run{trials_.save(), run.last_byte, run.has_input_ended, outcome.read, edges});
  if (outcome.read != nullptr && !is_new(later)) return;
  if (byte) {
    bytes_.push_back({run.last_byte, *byte});
    later->last_byte = static_cast<std::uint32_t>(bytes_.size() - 1);
  }
  waiting_.push(later);
}

bool StateSearch::is_new(const std::shared_ptr<Run>& run) {
  State& state = run->state;
  for (ir::VariableId id = 0; id < state.values.size(); ++id) {
    if (state.values[id].word != 0 && !is_live(board_.program(), id, state)) state.values[id] = {};
  }
  std::shared_ptr<Run>& known = seen_[hash(state) + (run->has_input_ended ? 1 : 0)];
  const bool is_covered = known && known->state.steps <= state.steps &&
                          known->has_input_ended == run->has_input_ended && known->read == run->read &&
                          are_equal(known->state, state);
  if (!is_covered) known = run;
  return !is_covered;
}

/// Of the memories, only what differs from the start counts, so that a large one costs nothing.
std::size_t StateSearch::hash(const State& state) {
  std::size_t seed = state.location;
  const auto add = [&](ir::Word word) { seed = (std::rotl(seed, 23) ^ word) * 0x9E3779B97F4A7C15U; };
  for (const domains::Value value : state.values) add(value.word);
  edges_for_hashing_ += state.values.size() / 2;
  for (std::size_t array = 0; array < state.arrays.size(); ++array) {
    const Memory& before = trials_.start().arrays[array];
    state.arrays[array].for_each_difference(before, [&](ir::Word index, domains::Value element) {
      add(index);
      add(element.word);
      ++edges_for_hashing_;
    });
    edges_for_hashing_ += edges_for_a_page;
  }
  return seed ^ (seed >> 32U);
}

std::optional<ir::Step> StateSearch::covered() const {
  if (board_.should_stop()) return std::nullopt;
  if (waiting_.empty()) return board_.options().bound.value_or(ir::most_steps);
  const ir::Step first_open_step = waiting_.top()->state.steps;
  return first_open_step == 0 ? std::nullopt : std::optional{first_open_step - 1};
}

}  // namespace brainscan::checkers

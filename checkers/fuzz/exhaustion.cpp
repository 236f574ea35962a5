#include "checkers/fuzz/exhaustion.hpp"

#include <algorithm>
#include <utility>

namespace brainscan::checkers {
namespace {

constexpr std::uint64_t first_edges = 128;
constexpr unsigned byte_values = 256;
constexpr std::size_t most_waiting = std::size_t{1} << 18U;

}  // namespace

Exhaustion::Exhaustion(Board& board, Trials& trials)
    : board_(board), trials_(trials), unfinished_{{.edges = first_edges}} {}

void Exhaustion::work(std::uint64_t edges) {
  for (const std::uint64_t end = trials_.edges() + edges;
       trials_.edges() < end && is_promising() && !board_.should_stop();) {
    const std::uint64_t before = trials_.edges();
    if (to_extend_.empty() || (!unfinished_.empty() && edges_on_unfinished_ * 4 < edges_on_extending_)) {
      Attempt again = std::move(unfinished_.front());
      unfinished_.pop_front();
      attempt(std::move(again));
      edges_on_unfinished_ += trials_.edges() - before;
      continue;
    }
    Input longer = to_extend_.front();
    longer.push_back(static_cast<std::uint8_t>(next_byte_));
    if (++next_byte_ == byte_values) {
      next_byte_ = 0;
      to_extend_.pop_front();
    }
    attempt({std::move(longer), first_edges});
    edges_on_extending_ += trials_.edges() - before;
  }
  if (!is_promising() && !needs_more_bytes_) trials_.post_the_rest_safe();
}

void Exhaustion::attempt(Attempt attempt) {
  const Trials::Outcome& outcome = trials_.run(attempt.input, attempt.edges);
  if (!outcome.news.empty()) trials_.post(attempt.input, outcome.news.back().second);
  if (outcome.wanted_more && !std::exchange(attempt.is_extended, true)) {
    to_extend_.push_back(attempt.input);
    needs_more_bytes_ = needs_more_bytes_ || attempt.input.size() == most_bytes;
  }
  if (!outcome.has_ended && !outcome.is_past_bound) {
    unfinished_.push_back({std::move(attempt.input), attempt.edges * 3, attempt.is_extended});
  }
  needs_more_bytes_ = needs_more_bytes_ || unfinished_.size() + to_extend_.size() > most_waiting;
}

}  // namespace brainscan::checkers

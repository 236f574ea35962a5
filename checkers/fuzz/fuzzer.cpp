#include "checkers/fuzz/fuzzer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace brainscan::checkers {
namespace {

constexpr std::uint64_t edges_in_a_turn = 200'000;
constexpr std::uint64_t edges_in_a_glance = 30'000;
constexpr std::uint64_t edges_in_a_short_run = 1024;
constexpr std::size_t most_concolic_terms = 300'000;
constexpr std::size_t most_waiting_to_be_followed = 1000;
/// What a query is taken to cost, so that solving cannot starve running.
constexpr std::uint64_t edges_for_a_query = 50'000;
constexpr std::size_t most_shrinking_runs = 400;
constexpr std::size_t most_shrunk_findings = 16;
constexpr double share_when_stalled = 1.0 / 3;

}  // namespace

Fuzzer::Fuzzer(Board& board)
    : board_(board),
      trials_(board, Engine::fuzz),
      exhaustion_(board, trials_),
      mutator_(board.program().system, board.options().seed),
      seen_(coverage_size) {}

void Fuzzer::glance() {
  exhaustion_.work(edges_in_a_glance);
  if (!is_done()) mutate(edges_in_a_glance / 3);
}

/// The later half of its work has covered nothing new, and it cannot hope to try every input.
bool Fuzzer::has_stalled() const {
  const bool may_exhaust = exhaustion_.is_promising() && most_bytes_read_ <= Exhaustion::most_bytes;
  return !may_exhaust && trials_.edges() > 2 * edges_to_last_news_;
}

void Fuzzer::work() {
  while (!is_done()) {
    Rota::set_share(has_stalled() ? share_when_stalled : 1);
    exhaustion_.work(edges_in_a_turn);
    const std::size_t known = corpus_.size();
    mutate(edges_in_a_turn);
    if (corpus_.size() == known && !is_done()) go_concolic();
  }
}

void Fuzzer::mutate(std::uint64_t edges) {
  for (const std::uint64_t end = trials_.edges() + edges; trials_.edges() < end && !is_done();) {
    // The newest inputs have got furthest.
    const std::size_t recent = mutator_.below(2) == 0 ? std::min<std::size_t>(corpus_.size(), 4) : corpus_.size();
    Input input = corpus_[corpus_.size() - 1 - mutator_.below(recent)];
    mutator_.mutate(input, corpus_[mutator_.below(corpus_.size())]);
    // A run that may be twice as long comes half as often, so that endless runs cannot eat the time.
    try_input(std::move(input), edges_in_a_short_run << static_cast<unsigned>(std::countr_zero(++mutations_)));
  }
}

void Fuzzer::go_concolic() {
  if (to_follow_.empty() || trials_.edges() < concolic_rests_until_) return;
  if (concolic_ && concolic_->terms() > most_concolic_terms) std::exchange(concolic_, nullptr)->post_statistics();
  if (!concolic_) concolic_ = std::make_unique<Concolic>(board_);
  const Input followed = std::move(to_follow_.front());
  to_follow_.pop_front();
  const std::uint64_t edges = trials_.edges() / 4;
  for (const Input& input : concolic_->diverge_from(followed, edges)) {
    // Its path is new even if its edges are not.
    if (to_follow_.size() < most_waiting_to_be_followed) to_follow_.push_back(input);
    try_input(input, edges);
  }
  concolic_rests_until_ = trials_.edges() + concolic_->queries() * edges_for_a_query;
}

void Fuzzer::try_input(Input input, std::uint64_t edges) {
  const Trials::Outcome& outcome = trials_.run(input, edges);
  input.resize(outcome.bytes_read);
  most_bytes_read_ = std::max(most_bytes_read_, outcome.bytes_read);
  if (note_coverage()) {
    to_follow_.push_front(corpus_.emplace_back(input));
    edges_to_last_news_ = trials_.edges();
  }
  const std::vector news = outcome.news;
  std::size_t shrunk = 0;
  for (const auto& [check, step] : news) {
    if (!board_.is_open(check) || board_.should_stop()) continue;
    // Each takes runs and a replay of its own, so a crowd of findings shares the input as it is.
    if (++shrunk > most_shrunk_findings) return trials_.post(std::move(input), news.back().second);
    shrink_and_post(input, check, step, edges);
  }
}

bool Fuzzer::note_coverage() {
  bool is_new = false;
  const std::span coverage = trials_.coverage();
  for (std::size_t edge = 0; edge < coverage.size(); ++edge) {
    const std::uint8_t magnitude = std::bit_floor(coverage[edge]);
    is_new = is_new || (magnitude & ~seen_[edge]) != 0;
    seen_[edge] |= magnitude;
  }
  return is_new;
}

/// Drops ever shorter stretches of the input, and then zeroes single bytes, as long as the check still fails.
void Fuzzer::shrink_and_post(Input input, ir::CheckId check, ir::Step step, std::uint64_t edges) {
  std::size_t runs = 0;
  const std::uint64_t end = trials_.edges() + std::max(trials_.edges(), edges_in_a_turn);
  const auto keep_if_it_fails = [&](Input smaller) {
    if (++runs > most_shrinking_runs || trials_.edges() > end) return false;
    const auto& news = trials_.run(smaller, edges).news;
    const auto failure = std::ranges::find(news, check, &std::pair<ir::CheckId, ir::Step>::first);
    if (failure == news.end()) return false;
    input = std::move(smaller);
    step = failure->second;
    return true;
  };
  for (auto length = static_cast<std::ptrdiff_t>(std::bit_floor(input.size())); length > 0; length /= 2) {
    for (auto last = static_cast<std::ptrdiff_t>(input.size()); last >= length && runs < most_shrinking_runs;
         last -= length) {
      Input shorter = input;
      shorter.erase(shorter.begin() + last - length, shorter.begin() + last);
      keep_if_it_fails(std::move(shorter));
    }
  }
  for (std::size_t place = 0; place < input.size() && runs < most_shrinking_runs; ++place) {
    Input plainer = input;
    if (std::exchange(plainer[place], 0) != 0) keep_if_it_fails(std::move(plainer));
  }
  trials_.post(std::move(input), step);
}

void Fuzzer::post_statistics() const {
  trials_.post_statistics();
  board_.count("branch edges covered",
               static_cast<std::uint64_t>(std::ranges::count_if(seen_, [](std::uint8_t seen) { return seen != 0; })));
  board_.count("inputs kept", corpus_.size());
  if (concolic_) concolic_->post_statistics();
}

}  // namespace brainscan::checkers

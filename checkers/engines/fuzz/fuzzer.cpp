#include "checkers/engines/fuzz/fuzzer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "checkers/engines/fuzz/concolic.hpp"
#include "checkers/engines/fuzz/exhaustion.hpp"
#include "checkers/engines/fuzz/mutator.hpp"
#include "checkers/engines/fuzz/tuning.hpp"

namespace brainscan::checkers {
namespace {

class Fuzzer final : public EngineBase {
 public:
  Fuzzer(ResultStore& store, bool is_brief)
      : store_(store),
        is_brief_(is_brief),
        runner_(store, Engine::fuzz),
        exhaustion_(store, runner_),
        mutator_(store.program().system, store.options().seed),
        seen_(coverage_size) {}

  Progress work(const Slice& slice) override;
  [[nodiscard]] double share() const override { return has_stalled() ? fuzz_tuning.share_when_stalled : 1; }
  void wrap_up() override;

 private:
  [[nodiscard]] bool is_done() const { return store_.has_stopped() || store_.open_checks() == 0; }
  [[nodiscard]] bool may_exhaust() const {
    return exhaustion_.is_promising() && most_bytes_read_ <= fuzz_tuning.most_exhausted_bytes;
  }
  [[nodiscard]] bool has_stalled() const;
  void mutate(std::uint64_t edges);
  void go_concolic();
  void try_input(Input input, std::uint64_t edges);
  bool note_coverage();
  void shrink_and_post(Input input, ir::CheckId check, ir::Step step, std::uint64_t edges);

  ResultStore& store_;
  bool is_brief_;
  const Slice* slice_ = nullptr;
  ConcreteRunner runner_;
  Exhaustion exhaustion_;
  Mutator mutator_;
  std::unique_ptr<Concolic> concolic_;
  std::vector<Input> corpus_{1};
  std::deque<Input> to_follow_{1};  ///< Concolically.
  std::uint64_t concolic_rests_until_ = 0;
  /// For each edge, the orders of magnitude of the counts that runs have reached.
  std::vector<std::uint8_t> seen_;
  std::uint64_t mutations_ = 0;
  std::uint64_t edges_to_last_news_ = 0;
  std::size_t most_bytes_read_ = 0;
};

/// The later half of its work has covered nothing new, and it cannot hope to try every input.
bool Fuzzer::has_stalled() const { return !may_exhaust() && runner_.edges() > 2 * edges_to_last_news_; }

Progress Fuzzer::work(const Slice& slice) {
  if (is_brief_) {
    // A brief turn can only get through the inputs of one byte.
    exhaustion_.work(fuzz_tuning.edges_in_a_brief_turn / 10);
    if (!exhaustion_.needs_a_second_byte()) exhaustion_.work(fuzz_tuning.edges_in_a_brief_turn);
    mutate(fuzz_tuning.edges_in_a_brief_turn / 3);
    return Progress::finished;
  }
  slice_ = &slice;
  do {
    exhaustion_.work(may_exhaust() ? fuzz_tuning.edges_in_a_turn : fuzz_tuning.edges_in_a_brief_turn);
    const std::size_t known = corpus_.size();
    mutate(fuzz_tuning.edges_in_a_turn);
    if (corpus_.size() == known && !is_done()) go_concolic();
  } while (!is_done() && !slice.is_over());
  return is_done() ? Progress::finished : Progress::more_to_do;
}

void Fuzzer::mutate(std::uint64_t edges) {
  for (const std::uint64_t end = runner_.edges() + edges; runner_.edges() < end && !is_done();) {
    // The newest inputs have got furthest.
    const std::size_t recent = mutator_.below(2) == 0 ? std::min<std::size_t>(corpus_.size(), 4) : corpus_.size();
    Input input = corpus_[corpus_.size() - 1 - mutator_.below(recent)];
    mutator_.mutate(input, corpus_[mutator_.below(corpus_.size())]);
    // A run that may be twice as long comes half as often, so that endless runs cannot eat the time.
    try_input(std::move(input),
              fuzz_tuning.edges_in_a_short_run << static_cast<unsigned>(std::countr_zero(++mutations_)));
  }
}

void Fuzzer::go_concolic() {
  if (to_follow_.empty() || runner_.edges() < concolic_rests_until_) return;
  if (concolic_ && concolic_->terms() > fuzz_tuning.most_concolic_terms)
    std::exchange(concolic_, nullptr)->post_statistics();
  if (!concolic_) concolic_ = std::make_unique<Concolic>(store_, [this] { return slice_->is_overdue(); });
  const Input followed = std::move(to_follow_.front());
  to_follow_.pop_front();
  const std::uint64_t edges = runner_.edges() / 4;
  for (const Input& input : concolic_->diverge_from(followed, edges)) {
    // Its path is new even if its edges are not.
    if (to_follow_.size() < fuzz_tuning.most_waiting_to_be_followed) to_follow_.push_back(input);
    try_input(input, edges);
  }
  if (slice_->is_overdue()) to_follow_.push_front(followed);
  concolic_rests_until_ = runner_.edges() + concolic_->queries() * fuzz_tuning.edges_for_a_query;
}

void Fuzzer::try_input(Input input, std::uint64_t edges) {
  const ConcreteRunner::Outcome& outcome = runner_.run(input, edges);
  input.resize(outcome.bytes_read);
  most_bytes_read_ = std::max(most_bytes_read_, outcome.bytes_read);
  if (note_coverage()) {
    to_follow_.push_front(corpus_.emplace_back(input));
    edges_to_last_news_ = runner_.edges();
  }
  const std::vector news = outcome.news;
  std::size_t shrunk = 0;
  for (const auto& [check, step] : news) {
    if (!store_.is_open(check) || store_.should_stop()) continue;
    if (++shrunk > fuzz_tuning.most_shrunk_findings) return runner_.post(std::move(input), news.back().second);
    shrink_and_post(input, check, step, edges);
  }
}

bool Fuzzer::note_coverage() {
  bool is_new = false;
  const std::span coverage = runner_.coverage();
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
  const std::uint64_t end = runner_.edges() + std::max(runner_.edges(), fuzz_tuning.edges_in_a_turn);
  const auto keep_if_it_fails = [&](Input smaller) {
    if (++runs > fuzz_tuning.most_shrinking_runs || runner_.edges() > end) return false;
    const auto& news = runner_.run(smaller, edges).news;
    const auto failure = std::ranges::find(news, check, &std::pair<ir::CheckId, ir::Step>::first);
    if (failure == news.end()) return false;
    input = std::move(smaller);
    step = failure->second;
    return true;
  };
  for (auto length = static_cast<std::ptrdiff_t>(std::bit_floor(input.size())); length > 0; length /= 2) {
    for (auto last = static_cast<std::ptrdiff_t>(input.size());
         last >= length && runs < fuzz_tuning.most_shrinking_runs; last -= length) {
      Input shorter = input;
      shorter.erase(shorter.begin() + last - length, shorter.begin() + last);
      keep_if_it_fails(std::move(shorter));
    }
  }
  for (std::size_t place = 0; place < input.size() && runs < fuzz_tuning.most_shrinking_runs; ++place) {
    Input plainer = input;
    if (std::exchange(plainer[place], 0) != 0) keep_if_it_fails(std::move(plainer));
  }
  runner_.post(std::move(input), step);
}

void Fuzzer::wrap_up() {
  if (is_brief_) return;
  runner_.post_statistics();
  store_.count("branch edges covered",
               static_cast<std::uint64_t>(std::ranges::count_if(seen_, [](std::uint8_t seen) { return seen != 0; })));
  store_.count("inputs kept", corpus_.size());
  if (concolic_) concolic_->post_statistics();
}

}  // namespace

std::unique_ptr<EngineBase> make_fuzzer(ResultStore& store) {
  return store.has_prefix() ? std::make_unique<Fuzzer>(store, false) : nullptr;
}

std::unique_ptr<EngineBase> make_brief_fuzzer(ResultStore& store) {
  return store.has_prefix() ? std::make_unique<Fuzzer>(store, true) : nullptr;
}

}  // namespace brainscan::checkers

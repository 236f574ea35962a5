#include "checkers/engines/concrete_runner.hpp"

#include <algorithm>
#include <utility>

#include "checkers/stepper/input.hpp"

namespace brainscan::checkers {
namespace {

constexpr std::uint64_t edges_between_polls = 1U << 14U;
constexpr std::uint64_t cost_of_starting = 32;

}  // namespace

ConcreteRunner::ConcreteRunner(ResultStore& store, Engine engine)
    : store_(store),
      engine_(engine),
      stepper_(store.program().system, domain_, {.counts_edges = engine == Engine::fuzz}),
      start_(store.end_of_prefix().value()),
      coverage_(coverage_size),
      is_news_(store.plain().checks.size()),
      has_failed_(store.plain().checks.size()) {
  stepper_.coverage = coverage_.data();
  stepper_.step_limit = store.options().bound.value_or(ir::most_steps);
}

std::span<const std::uint8_t> ConcreteRunner::coverage() const {
  return std::span{coverage_}.first(std::min(coverage_size, stepper_.code().exits()));
}

const ConcreteRunner::Outcome& ConcreteRunner::follow(const State& state, const Input* input, std::uint64_t edges) {
  const Input no_input;
  std::fill_n(coverage_.begin(), coverage().size(), 0);
  for (const auto& [check, step] : outcome_.news) is_news_[check] = false;
  outcome_.news.clear();
  outcome_ = {.news = std::move(outcome_.news)};
  stepper_.load(state);
  for (std::uint64_t left = edges; left > 0 && outcome_.read == nullptr && !outcome_.has_ended &&
                                   !outcome_.is_past_bound && !store_.has_stopped();) {
    std::uint64_t stretch = stepper_.fuel = std::min(left, edges_between_polls);
    for (Stop stop = stepper_.run(); stop != Stop::arrived; stop = stepper_.run()) {
      if (stepper_.strayed && store_.program().trusts_returns) break;
      if (stop == Stop::effect && stepper_.edge().effect.kind == ir::Effect::Kind::read_byte) {
        read(input != nullptr ? *input : no_input);
        if (input == nullptr) {
          outcome_.read = &stepper_.edge().effect;
          stretch -= std::exchange(stepper_.fuel, 1) - 1;
        }
      }
      outcome_.has_ended = stop == Stop::ended || (stop == Stop::site && !passes_site());
      if (outcome_.has_ended) break;
    }
    if (stepper_.strayed && store_.program().trusts_returns) throw UnexpectedJump{};
    outcome_.is_past_bound = !outcome_.has_ended && stepper_.steps() > stepper_.step_limit;
    edges_ += stretch - stepper_.fuel;
    if (edges_ >= next_poll_) {
      store_.poll_limits();
      next_poll_ = edges_ + edges_between_polls;
    }
    left -= stretch;
  }
  has_passed_bound_ = has_passed_bound_ || outcome_.is_past_bound;
  edges_ += cost_of_starting;
  ++runs_;
  steps_ = std::min(steps_ + (stepper_.steps() - state.steps), ir::most_steps);
  return outcome_;
}

void ConcreteRunner::read(const Input& input) {
  outcome_.wanted_more = outcome_.bytes_read == input.size();
  deliver_byte(stepper_, outcome_.wanted_more ? std::nullopt : std::optional{input[outcome_.bytes_read++]});
}

bool ConcreteRunner::passes_site() {
  const ir::Site& site = stepper_.site();
  if (site.is_assumption()) return false;
  const ir::Step step = std::min(stepper_.steps() + stepper_.operand(1).word, ir::most_steps);
  if (step > stepper_.step_limit) {
    has_passed_bound_ = true;
  } else if (!is_news_[site.check] && store_.would_be_news(site.check, step)) {
    is_news_[site.check] = has_failed_[site.check] = true;
    outcome_.news.emplace_back(site.check, step);
  }
  return !store_.plain().checks[site.check].ends_run;
}

void ConcreteRunner::post(Input input, ir::Step step) {
  if (store_.try_witness(engine_, {std::move(input)}, step).empty() && !store_.should_stop()) {
    throw InternalError("an input that fails in the optimised program does not fail in the original");
  }
}

void ConcreteRunner::post_the_rest_safe(const std::shared_ptr<const Proof>& proof) {
  // A replay that was cut short may have left a failure unposted.
  if (has_passed_bound_ || store_.should_stop()) return;
  for (ir::CheckId check = 0; check < store_.plain().checks.size(); ++check) {
    if (store_.is_open(check) && !has_failed_[check]) store_.post_safe(engine_, check, proof);
  }
}

void ConcreteRunner::post_statistics() const {
  store_.count("runs", runs_);
  store_.count("steps run concretely", steps_);
}

}  // namespace brainscan::checkers

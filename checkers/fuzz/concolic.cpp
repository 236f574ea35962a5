#include "checkers/fuzz/concolic.hpp"

#include <utility>

#include "checkers/symbolic/effects.hpp"

namespace brainscan::checkers {

using ir::Term;

namespace {

constexpr std::uint64_t effort = 2000;
constexpr std::uint64_t edges_between_polls = 1024;
constexpr std::size_t most_queries_at_a_branch = 8;
constexpr std::size_t most_queries = 64;
constexpr std::size_t most_new_terms = 100'000;

}  // namespace

Concolic::Concolic(Board& board)
    : board_(board),
      oracle_(board.program().system, board.options(), [&board] { return board.should_stop(); }),
      stepper_(board.program().system, oracle_.domain),
      start_(board.end_of_opening().value()) {}

std::vector<Input> Concolic::diverge_from(const Input& input, std::uint64_t edges) {
  const std::size_t length = board_.plain().input_length.value_or(input.size());
  Sample sample{oracle_.terms, oracle_.leaves, Sample::Rest::nothing};
  for (std::size_t position = 0; position < std::min(length, input.size()); ++position) {
    sample.give(oracle_.leaves.byte(position), oracle_.terms.constant(input[position], 8));
    if (const Term delivered = oracle_.leaves.delivered(position); delivered != ir::Terms::yes)
      sample.give(delivered, ir::Terms::yes);
  }
  input_ = &input;
  path_ = ir::Terms::yes;
  reads_ = queries_ = 0;
  queries_at_.clear();
  stepper_.load(start_);
  const std::size_t most_terms = terms() + most_new_terms;
  for (std::uint64_t done = 0; done < edges && terms() < most_terms && queries_ < most_queries && !board_.should_stop();
       done += edges_between_polls) {
    stepper_.fuel = edges_between_polls;
    for (Stop stop = stepper_.run(); stop != Stop::arrived; stop = stepper_.run()) {
      if (!step(stop, sample) || terms() >= most_terms || board_.should_stop()) return std::exchange(found_, {});
    }
  }
  return std::exchange(found_, {});
}

/// Gives whether the run goes on.
bool Concolic::step(Stop stop, Sample& sample) {
  ir::Terms& terms = oracle_.terms;
  const auto truth = [&](std::size_t operand) { return oracle_.domain.term_of(stepper_.operand(operand), 1); };
  const ir::Location& location = board_.program().system.locations[stepper_.location()];
  if (stop == Stop::effect) {
    if (stepper_.edge().effect.kind == ir::Effect::Kind::read_byte) deliver(stepper_, oracle_, reads_++);
    return true;
  }
  if (stop == Stop::site) {
    const ir::Site& site = stepper_.site();
    const Term failure = truth(0);
    const bool fails = sample.evaluate(failure) != 0;
    const std::size_t branch = location.edges.size() + static_cast<std::size_t>(&site - location.sites.data());
    if (!fails && !site.is_assumption() && board_.is_open(site.check)) try_other_way(failure, branch);
    if (!site.is_assumption() && !board_.plain().checks[site.check].ends_run) return true;
    if (fails) try_other_way(terms.bit_not(failure), branch);
    path_ = terms.bit_and(path_, terms.bit_not(failure));
    return !fails;
  }
  if (stop == Stop::jump) {
    const ir::Word address = sample.evaluate(stepper_.operand(0).shadow);
    const Term goes_there = terms.eq(stepper_.operand(0).shadow, address);
    try_other_way(terms.bit_not(goes_there), 0);
    path_ = terms.bit_and(path_, goes_there);
    return stepper_.jump(address);
  }
  std::optional<std::size_t> taken;
  for (std::size_t edge = 0; stop == Stop::fork && edge < location.edges.size(); ++edge) {
    if (sample.evaluate(truth(edge)) != 0) {
      taken = edge;
    } else {
      try_other_way(truth(edge), edge);
    }
  }
  if (!taken) return false;
  path_ = terms.bit_and(path_, truth(*taken));
  stepper_.take(*taken);
  return true;
}

void Concolic::try_other_way(Term condition, std::size_t branch) {
  std::size_t& queries_here = queries_at_[{stepper_.location(), branch}];
  if (queries_here == most_queries_at_a_branch) return;
  const Term query = oracle_.terms.bit_and(path_, condition);
  if (query == ir::Terms::no || !tried_.insert(query).second) return;
  ++queries_here;
  ++queries_;
  const auto sample = oracle_.ask(query, effort).sample;
  if (!sample) return;
  Input& diverging = found_.emplace_back(sample->to_witness(reads_, 0).input);
  // The bytes that had not been read yet stay as they were.
  if (diverging.size() == reads_ && reads_ < input_->size()) {
    diverging.insert(diverging.end(), input_->begin() + static_cast<std::ptrdiff_t>(reads_), input_->end());
  }
}

}  // namespace brainscan::checkers

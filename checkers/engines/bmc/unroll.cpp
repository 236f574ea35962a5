#include "checkers/engines/bmc/unroll.hpp"

#include "checkers/engines/bmc/explorer.hpp"
#include "platform/linux.hpp"

namespace brainscan::checkers {

Unrolling unroll(const ir::System& system, ir::Step bound) {
  constexpr std::uint64_t effort = 1000;
  const ir::Program program = ir::optimise(system, {.trust_returns = false});
  const Options options;
  // A call takes no step until it returns, so even a small bound may never be reached.
  const auto watch_memory = [&options, polls = 0U]() mutable {
    constexpr unsigned polls_between_looks = 1024;
    if (++polls % polls_between_looks == 0 && platform::memory_in_use() > options.memory_limit) throw std::bad_alloc{};
    return Explorer::Signal::go_on;
  };
  const auto is_wanted = [&](ir::CheckId check, ir::Step step) {
    return check != system.out_of_memory && step <= bound;
  };
  SymbolicContext context{program.system, options, [] { return false; }};
  Explorer explorer{program, options, context, std::nullopt, {watch_memory, is_wanted, [](const Visit&) {}}};
  explorer.start_round({.bound = bound, .effort = effort});
  explorer.explore();
  for (const Cut& cut : explorer.cuts()) {
    if (cut.least_step <= bound) throw std::length_error("a jump has too many possible targets to be unrolled");
  }

  ir::Terms& terms = context.terms;
  Unrolling unrolling{.failure = ir::Terms::no};
  for (const Visit& visit : explorer.visits()) {
    unrolling.failure = terms.bit_or(unrolling.failure, terms.bit_and(visit.when, terms.ult(visit.step, bound + 1)));
  }
  for (const ir::Term fact : context.leaves.facts()) unrolling.failure = terms.bit_and(unrolling.failure, fact);
  for (const Leaves::Leaf& leaf : context.leaves.all())
    unrolling.inputs.emplace_back(leaf.term, context.leaves.describe(leaf));
  unrolling.terms = terms;
  return unrolling;
}

}  // namespace brainscan::checkers

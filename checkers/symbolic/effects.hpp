#pragma once

#include "checkers/stepper/instances.hpp"
#include "checkers/symbolic/oracle.hpp"

// How a symbolic stepper gets its unknowns.
namespace brainscan::checkers {

inline State symbolic_initial_state(Stepper<domains::Symbolic>& stepper, Oracle& oracle) {
  return stepper.initial_state(
      [&](ir::VariableId variable) {
        return domains::Value{0, oracle.leaves.free(0, variable)};
      },
      [&](ir::VariableId variable) { return oracle.domain.memory_of(oracle.leaves.free(0, variable)); });
}

/// Completes a `read_byte` with the input at `position`.
inline void deliver(Stepper<domains::Symbolic>& stepper, Oracle& oracle, std::size_t position) {
  const std::vector<ir::VariableId>& results = stepper.edge().effect.results;
  stepper.set(results[0], {0, oracle.leaves.byte(position)});
  if (results.size() > 1) stepper.set(results[1], {0, oracle.leaves.delivered(position)});
}

/// The words that `term` may equal where `condition` holds, or more. `is_complete` is false if there are too many.
struct Candidates {
  std::vector<ir::Word> words;
  bool is_complete = true;
};

inline Candidates candidates_for(Oracle& oracle, ir::Term term, ir::Term condition) {
  constexpr std::size_t most = 4096;
  Candidates candidates{oracle.domain.possible_words(term)};
  if (!candidates.words.empty()) return candidates;
  for (;;) {
    const Oracle::Reply reply = oracle.ask(condition, std::nullopt);
    candidates.is_complete = reply.is_refuted();
    if (!reply.sample || candidates.words.size() == most) return candidates;
    candidates.words.push_back(reply.sample->evaluate(term));
    condition = oracle.terms.bit_and(condition, oracle.terms.ne(term, candidates.words.back()));
  }
}

}  // namespace brainscan::checkers

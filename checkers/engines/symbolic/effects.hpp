#pragma once

#include "checkers/engines/symbolic/context.hpp"
#include "checkers/stepper/input.hpp"
#include "checkers/stepper/instances.hpp"

// How a symbolic stepper gets its unknowns.
namespace brainscan::checkers {

inline State symbolic_initial_state(Stepper<domains::Symbolic>& stepper, SymbolicContext& context) {
  return stepper.initial_state(
      [&](ir::VariableId variable) {
        return domains::Value{0, context.leaves.free(0, variable)};
      },
      [&](ir::VariableId variable) { return context.domain.memory_of(context.leaves.free(0, variable)); });
}

/// Completes a `read_byte` with the input at `position`.
inline void deliver(Stepper<domains::Symbolic>& stepper, SymbolicContext& context, std::size_t position) {
  deliver_byte(stepper, {0, context.leaves.byte(position)}, {0, context.leaves.delivered(position)});
}

/// The words that `term` may equal where `condition` holds, or more. `is_complete` is false if there are too many.
struct Candidates {
  std::vector<ir::Word> words;
  bool is_complete = true;
};

inline Candidates candidates_for(SymbolicContext& context, ir::Term term, ir::Term condition) {
  constexpr std::size_t most = 4096;
  Candidates candidates{context.domain.possible_words(term)};
  if (!candidates.words.empty()) return candidates;
  for (;;) {
    const SymbolicContext::Reply reply = context.ask(condition, std::nullopt);
    candidates.is_complete = reply.is_refuted();
    if (!reply.model || candidates.words.size() == most) return candidates;
    candidates.words.push_back(reply.model->evaluate(term));
    condition = context.terms.bit_and(condition, context.terms.ne(term, candidates.words.back()));
  }
}

}  // namespace brainscan::checkers

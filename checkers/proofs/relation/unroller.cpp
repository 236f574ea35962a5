#include "checkers/proofs/relation/unroller.hpp"

namespace brainscan::checkers {

Unroller::Unroller(TransitionRelation& relation, std::vector<TransitionRelation::State> states, Start start,
                   FreeValue free_value)
    : terms_(&relation.terms),
      states_(std::move(states)),
      free_value_(std::move(free_value)),
      present_(without_states()) {
  if (start == Start::anywhere) return;
  for (const TransitionRelation::State& state : states_) {
    if (state.initial) present_.set(state.term, present_(state.initial));
  }
}

ir::Substitution Unroller::without_states() {
  return {*terms_, *terms_, [this](ir::Term leaf) { return free_value_(round_, leaf); }};
}

void Unroller::advance() {
  ir::Substitution following = without_states();
  for (const TransitionRelation::State& state : states_) following.set(state.term, present_(state.next));
  present_ = std::move(following);
  ++round_;
}

}  // namespace brainscan::checkers

#include "checkers/engines/pdr/array_abstraction.hpp"

#include <algorithm>
#include <set>

#include "checkers/engines/pdr/tuning.hpp"
#include "ir/walk.hpp"
#include "solvers/arrays.hpp"

namespace brainscan::checkers {
namespace {

using ir::Term;
using Element = solvers::Arrays::Element;

class Abstraction {
 public:
  explicit Abstraction(TransitionRelation& relation)
      : relation_(&relation), terms_(relation.terms), arrays_(relation.terms, false) {
    for (const TransitionRelation::State& state : std::exchange(relation.states, {})) add_state(state);
  }

  void run() {
    relation_->rewrite([&](Term term) { return arrays_.lower(term); });
    // Making a cell can bring up further elements.
    for (std::size_t at = 0; at < arrays_.elements().size() && relation_->states.size() < pdr_tuning.most_cells; ++at) {
      const Element element = arrays_.elements()[at];
      if (array_states_.contains(element.array) && is_frozen(element.index)) add_cell(element);
    }
    ir::Substitution through_cells(terms_);
    for (const Element& element : arrays_.elements()) {
      const std::map<Term, Term>& cells = cells_[element.array];
      if (cells.contains(element.index)) continue;
      const Term index = through_cells(element.index);
      Term value = element.value;
      for (const auto& [at, cell] : cells) value = terms_.ite(terms_.eq(index, at), cell, value);
      through_cells.set(element.value, value);
    }
    relation_->rewrite(std::ref(through_cells));
  }

 private:
  void add_state(const TransitionRelation::State& state) {
    const auto [width, index_width] = terms_.sort(state.term);
    if (index_width == 0) {
      relation_->states.push_back(state);
      if (state.next == state.term) frozen_.insert(state.term);
      return;
    }
    array_states_[state.term] = state;
    if (index_width > pdr_tuning.widest_small_index ||
        std::size_t{width} << index_width > pdr_tuning.most_bits_in_small_array)
      return;
    for (ir::Word at = 0; at <= ir::all_ones(index_width); ++at)
      element_of(state.term, terms_.constant(at, index_width));
  }

  Term element_of(Term array, Term index) { return array ? arrays_.lower(terms_.read(array, index)) : array; }

  [[nodiscard]] bool is_frozen(Term index) const {
    return std::ranges::all_of(ir::leaves(terms_, {&index, 1}), [&](Term leaf) { return frozen_.contains(leaf); });
  }

  void add_cell(const Element& element) {
    const TransitionRelation::State& array = array_states_.at(element.array);
    cells_[element.array][element.index] = element.value;
    relation_->states.push_back({element.value, element_of(array.initial, element.index),
                                 element_of(array.next, element.index), array.cut_point, array.slot,
                                 terms_.read(array.term, element.index)});
  }

  TransitionRelation* relation_;
  ir::Terms& terms_;
  solvers::Arrays arrays_;
  std::set<Term> frozen_;
  std::map<Term, TransitionRelation::State> array_states_;
  /// For each array and index, the state that holds the element.
  std::map<Term, std::map<Term, Term>> cells_;
};

}  // namespace

bool abstract_arrays(TransitionRelation& relation) {
  if (std::ranges::none_of(relation.terms_of_round(),
                           [&](Term term) { return relation.terms.sort(term).is_array(); })) {
    return false;
  }
  relation.states = relation.states_behind(relation.roots());
  Abstraction(relation).run();
  return true;
}

}  // namespace brainscan::checkers

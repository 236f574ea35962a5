#include "checkers/induction/pdr/array_abstraction.hpp"

#include <algorithm>
#include <set>

#include "ir/walk.hpp"
#include "solvers/arrays.hpp"

namespace brainscan::checkers::induction {
namespace {

using ir::Term;
using Element = solvers::Arrays::Element;

constexpr ir::Width widest_small_index = 8;
constexpr std::size_t most_bits_in_small_array = 2048;
constexpr std::size_t most_cells = 4096;

class Abstraction {
 public:
  explicit Abstraction(Machine& machine) : machine_(&machine), terms_(machine.terms), arrays_(machine.terms, false) {
    for (const Machine::State& state : std::exchange(machine.states, {})) add_state(state);
  }

  void run() {
    machine_->rewrite([&](Term term) { return arrays_.lower(term); });
    // Making a cell can bring up further elements.
    for (std::size_t at = 0; at < arrays_.elements().size() && machine_->states.size() < most_cells; ++at) {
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
    machine_->rewrite(std::ref(through_cells));
  }

 private:
  void add_state(const Machine::State& state) {
    const auto [width, index_width] = terms_.sort(state.term);
    if (index_width == 0) {
      machine_->states.push_back(state);
      if (state.next == state.term) frozen_.insert(state.term);
      return;
    }
    array_states_[state.term] = state;
    if (index_width > widest_small_index || std::size_t{width} << index_width > most_bits_in_small_array) return;
    for (ir::Word at = 0; at <= ir::all_ones(index_width); ++at)
      element_of(state.term, terms_.constant(at, index_width));
  }

  Term element_of(Term array, Term index) { return array ? arrays_.lower(terms_.read(array, index)) : array; }

  [[nodiscard]] bool is_frozen(Term index) const {
    return std::ranges::all_of(ir::leaves(terms_, {&index, 1}), [&](Term leaf) { return frozen_.contains(leaf); });
  }

  void add_cell(const Element& element) {
    const Machine::State& array = array_states_.at(element.array);
    cells_[element.array][element.index] = element.value;
    machine_->states.push_back(
        {element.value, element_of(array.initial, element.index), element_of(array.next, element.index)});
  }

  Machine* machine_;
  ir::Terms& terms_;
  solvers::Arrays arrays_;
  std::set<Term> frozen_;
  std::map<Term, Machine::State> array_states_;
  /// For each array and index, the state that holds the element.
  std::map<Term, std::map<Term, Term>> cells_;
};

}  // namespace

bool abstract_arrays(Machine& machine) {
  if (std::ranges::none_of(machine.terms_of_round(), [&](Term term) { return machine.terms.sort(term).is_array(); })) {
    return false;
  }
  machine.states = machine.states_behind(machine.roots());
  Abstraction(machine).run();
  return true;
}

}  // namespace brainscan::checkers::induction

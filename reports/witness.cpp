#include "reports/witness.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ir/walk.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"

namespace brainscan::reports {
namespace {

using checkers::FreeValue;
using ir::Term;
using ir::VariableId;

bool is_zero(const ir::Bits& bits) { return bits.find('1') == ir::Bits::npos; }

class WitnessWriter {
 public:
  WitnessWriter(const ir::System& system, const checkers::Finding& finding)
      : system_(system), transition_(system.locations[system.entry].edges.front()), last_frame_(finding.step) {
    for (const FreeValue& value : finding.witness.free_values) values_[{value.frame, value.variable}] = &value;
  }

  std::string write(ir::CheckId check) && {
    put(out_, "sat\nb{}\n", check);
    const std::set<VariableId> without_next(transition_.effect.results.begin(), transition_.effect.results.end());
    const std::vector<VariableId>& states = system_.origin->model_states;
    const std::vector<VariableId>& inputs = system_.origin->model_inputs;
    std::vector<std::size_t> free_at_first;
    std::vector<std::size_t> free_later;
    for (std::size_t number = 0; number < states.size(); ++number) {
      if (!system_.variables[states[number]].initial) free_at_first.push_back(number);
      if (without_next.contains(states[number])) free_later.push_back(number);
    }
    for (ir::Step frame = 0; frame <= last_frame_; ++frame) {
      const std::vector<std::size_t>& free_states = frame == 0 ? free_at_first : free_later;
      if (!free_states.empty()) put(out_, "#{}\n", frame);
      for (const std::size_t number : free_states) add(number, states[number], frame, '#');
      put(out_, "@{}\n", frame);
      for (std::size_t number = 0; number < inputs.size(); ++number) add(number, inputs[number], frame, '@');
    }
    return std::move(out_) + ".\n";
  }

 private:
  [[nodiscard]] FreeValue value_of(VariableId variable, ir::Step frame) const {
    const auto found = values_.find({frame, variable});
    if (found != values_.end()) return *found->second;
    return {.value = ir::Bits(system_.variables[variable].sort.width, '0')};
  }

  void add(std::size_t number, VariableId variable, ir::Step frame, char part) {
    const ir::Sort sort = system_.variables[variable].sort;
    const std::string symbol = formatted("{}{}{}", printable(system_.variables[variable].name), part, frame);
    FreeValue value = value_of(variable, frame);
    if (!sort.is_array()) return put(out_, "{} {} {}\n", number, value.value, symbol);
    // Elements that are not listed are zero. Only a state can be given another value for all of them at once.
    if (!is_zero(value.value) && part == '#') put(out_, "{} [*] {} {}\n", number, value.value, symbol);
    if (!is_zero(value.value) && part == '@') {
      for (const ir::Bits& index : relevant_indexes(sort.index_width)) value.elements.try_emplace(index, value.value);
    }
    for (const auto& [index, element] : value.elements) put(out_, "{} [{}] {} {}\n", number, index, element, symbol);
  }

  /// All of them if they are few, and otherwise those at which the run reads some array.
  const std::set<ir::Bits>& relevant_indexes(ir::Width width) {
    constexpr ir::Width widest_listed = 10;
    if (width > widest_listed && !std::exchange(has_simulated_, true)) note_indexes_read();
    std::set<ir::Bits>& indexes = indexes_[width];
    for (ir::Word index = 0; width <= widest_listed && index <= ir::all_ones(width); ++index) {
      indexes.insert(ir::to_bits(index, width));
    }
    return indexes;
  }

  Term term_of(ir::Terms& terms, VariableId variable, ir::Step frame) const {
    const ir::Sort sort = system_.variables[variable].sort;
    const FreeValue value = value_of(variable, frame);
    Term term = terms.constant(value.value);
    if (sort.is_array()) term = terms.fill(term, sort.index_width);
    for (const auto& [index, element] : value.elements) {
      term = terms.write(term, terms.constant(index), terms.constant(element));
    }
    return term;
  }

  void note_indexes_read() {
    ir::Terms terms = system_.terms;
    const auto note = [&](std::span<const Term> roots, ir::Substitution& evaluate) {
      for (const Term term : ir::cone(terms, roots)) {
        if (terms[term].op != ir::Op::read) continue;
        const Term index = evaluate(terms[term].args[1]);
        if (terms.is_constant(index)) indexes_[terms.width(index)].insert(terms.bits(index));
      }
    };
    std::vector<Term> state = initial_state(terms, note);
    const std::vector<Term> roots = ir::terms_of(system_.locations[system_.entry]);
    for (ir::Step frame = 0; frame <= last_frame_; ++frame) {
      const std::vector<Term> before = state;
      ir::Substitution evaluate(terms, terms, [&](Term variable) { return before[terms[variable].value]; });
      note(roots, evaluate);
      for (const auto& [variable, next] : transition_.assignments) state[variable] = evaluate(next);
      for (const VariableId variable : transition_.effect.results)
        state[variable] = term_of(terms, variable, frame + 1);
    }
  }

  /// Initial values may depend on each other, so they are substituted into each other until none is left.
  std::vector<Term> initial_state(ir::Terms& terms, const auto& note) const {
    std::vector<Term> state;
    std::vector<Term> given;
    for (VariableId variable = 0; variable < system_.variables.size(); ++variable) {
      const Term initial = system_.variables[variable].initial;
      state.push_back(initial ? initial : term_of(terms, variable, 0));
      if (initial) given.push_back(initial);
    }
    for (std::vector<Term> before; before != state;) {
      before = state;
      ir::Substitution evaluate(terms, terms, [&](Term variable) { return before[terms[variable].value]; });
      note(given, evaluate);
      for (Term& value : state) value = evaluate(value);
    }
    return state;
  }

  const ir::System& system_;
  const ir::Edge& transition_;
  ir::Step last_frame_;
  std::map<std::pair<ir::Step, VariableId>, const FreeValue*> values_;
  std::map<ir::Width, std::set<ir::Bits>> indexes_;
  bool has_simulated_ = false;
  std::string out_;
};

}  // namespace

std::string btor2_witness(const ir::System& system, ir::CheckId check, const checkers::Finding& finding) {
  return WitnessWriter(system, finding).write(check);
}

std::string to_witness(const Report& report) {
  const std::vector<ir::CheckId> failed = report.checks_with(checkers::Verdict::unsafe);
  if (failed.empty()) return "";
  const ir::CheckId check = std::ranges::min(failed, {}, [&](ir::CheckId id) { return report.best(id).finding->step; });
  return btor2_witness(*report.system, check, *report.best(check).finding);
}

}  // namespace brainscan::reports

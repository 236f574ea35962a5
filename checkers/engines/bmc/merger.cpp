#include "checkers/engines/bmc/merger.hpp"

#include <algorithm>

#include "checkers/engines/bmc/tuning.hpp"
#include "checkers/engines/live.hpp"

namespace brainscan::checkers {

using domains::Value;

Merger::Merger(const ir::Program& program, SymbolicContext& context, PathConditions& paths,
               std::function<bool()> should_stop)
    : program_(program), domain_(context.domain), paths_(paths), should_stop_(std::move(should_stop)) {
  for (ir::VariableId id = 0; id < program.system.variables.size(); ++id) {
    if (program.system.variables[id].is_key) keys_.push_back(id);
  }
}

Merger::Key Merger::key_of(const SymbolicState& state) const {
  Key key{{state.history.frames, {}}};
  for (const ir::VariableId variable : keys_) {
    if (is_live(program_, variable, state))
      key.emplace_back(state.values[variable].word, state.values[variable].shadow);
  }
  if (!program_.is_hardware_model) return key;
  for (const domains::Memory& array : state.arrays) {
    for (ir::Word index = 0;
         array.sort.index_width <= bmc_tuning.widest_register_number && index <= ir::all_ones(array.sort.index_width);
         ++index) {
      if (const ir::Word word = array.load(index).word; word >= bmc_tuning.least_address)
        key.emplace_back(word, ir::Term{});
    }
  }
  return key;
}

void Merger::merge(std::vector<SymbolicState>& states) {
  if (states.size() < 2) return;
  std::map<Key, std::vector<SymbolicState>> groups;
  for (SymbolicState& state : states) groups[key_of(state)].push_back(std::move(state));
  states.clear();
  // Undoing the latest fork first lets its two conditions cancel.
  const auto lateness = [](const SymbolicState& state) {
    return std::pair{state.history.path->depth, state.history.path->age};
  };
  for (auto& [key, heap] : groups) {
    std::ranges::make_heap(heap, {}, lateness);
    while (heap.size() > 1 && !should_stop_()) {
      std::ranges::pop_heap(heap, {}, lateness);
      const SymbolicState latest = std::move(heap.back());
      heap.pop_back();
      std::ranges::pop_heap(heap, {}, lateness);
      absorb(heap.back(), latest);
      std::ranges::push_heap(heap, {}, lateness);
    }
    std::ranges::move(heap, std::back_inserter(states));
  }
}

void Merger::absorb(SymbolicState& into, const SymbolicState& other) {
  ++merges;
  const auto [fewer, more] = std::ranges::minmax(into.history, other.history, {}, &History::reads);
  if (fewer.reads < more.reads) gaps.push_back({fewer.path->whole, fewer.reads, more.reads});
  const auto [either, is_first] = paths_.join(into.history.path, other.history.path);
  into.history = {either, domain_.terms().ite(is_first, into.history.is_alive, other.history.is_alive), more.reads,
                  more.frames};

  State& a = into;
  const State& b = other;
  for (ir::VariableId id = 0; id < a.values.size(); ++id) {
    if (a.values[id] == b.values[id] || !is_live(program_, id, a)) continue;
    a.values[id] = domain_.choose(is_first, a.values[id], b.values[id], program_.system.variables[id].sort.width);
  }
  for (std::size_t index = 0; index < a.arrays.size(); ++index) {
    a.arrays[index] = domain_.choose(Value{0, is_first}, a.arrays[index], b.arrays[index]);
  }
  const ir::Step common = std::min(a.steps, b.steps);
  const Value beyond_in_a = domain_.add_steps(a.more_steps, {a.steps - common});
  a.more_steps =
      domain_.choose(is_first, beyond_in_a, domain_.add_steps(b.more_steps, {b.steps - common}), ir::word_width);
  a.steps = common;
}

}  // namespace brainscan::checkers

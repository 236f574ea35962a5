#include "checkers/stepper/block_compiler.hpp"

#include <algorithm>
#include <utility>

#include "ir/stores.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {

using ir::Op;
using ir::Term;

namespace {

constexpr std::size_t most_conjuncts = 4;
/// What a skipped test would have computed is compiled again for the next one, which many sites would multiply.
constexpr std::size_t most_sites_with_skips = 64;
/// Ordering assignments takes quadratic time. Beyond this many, they go through temporaries.
constexpr std::size_t most_ordered_assignments = 64;

bool reads(const Instruction& instruction, Register source) {
  return instruction.a == source || (instruction.opcode != Opcode::move && instruction.b == source);
}

}  // namespace

void BlockCompiler::compile(ir::LocationId from) {
  const ir::Location& location = system_.locations[from];
  for (std::size_t index = 0; index < location.sites.size();) index += compile_site_group(location, index);
  if (location.edges.size() == 1 && location.edges[0].guard == ir::Terms::yes)
    return compile_edge(from, location.edges[0], false);
  compile_branch(from);
}

/// Sites in a row that each need one variable to have some small value, as those of `<<<` do, share one test.
std::size_t BlockCompiler::compile_site_group(const ir::Location& location, std::size_t first) {
  Term variable;
  ir::Word greatest = 0;
  const auto joins_group = [&](Term conjunct) {
    const ir::Node& node = terms_[conjunct];
    const auto word =
        node.op == Op::eq && terms_[node.args[0]].op == Op::variable ? terms_.word(node.args[1]) : std::nullopt;
    if (!word || *word == ~ir::Word{0} || (variable && variable != node.args[0])) return false;
    variable = node.args[0];
    greatest = std::max(greatest, *word);
    return true;
  };
  std::size_t end = first;
  while (end < location.sites.size() && std::ranges::any_of(conjuncts(location.sites[end].failure), joins_group)) ++end;
  if (end == first) {
    compile_site(location, first);
    return 1;
  }
  const Test test{emitter_.emit({.opcode = Opcode::branch_ult,
                                 .a = emitter_.register_of(variable),
                                 .b = emitter_.register_of_word(greatest + 1)}),
                  false};
  const std::size_t mark = emitter_.mark();
  aim(test, true, emitter_.here());
  for (std::size_t index = first; index < end; ++index) compile_site(location, index);
  aim(test, false, emitter_.here());
  emitter_.forget_since(mark);
  return end - first;
}

void BlockCompiler::compile_site(const ir::Location& location, std::size_t index) {
  const ir::Site& site = location.sites[index];
  std::vector<Test> tests;
  std::size_t mark = 0;
  for (const Term conjunct :
       location.sites.size() <= most_sites_with_skips ? conjuncts(site.failure) : std::vector{site.failure}) {
    tests.push_back(emit_test(conjunct));
    aim(tests.back(), true, emitter_.here());
    if (tests.size() == 1) mark = emitter_.mark();
  }
  const Register failure = emitter_.compute(site.failure);
  const Register delay = site.delay ? emitter_.compute(site.delay) : emitter_.register_of_word(0);
  emitter_.emit({.opcode = Opcode::site,
                 .a = failure,
                 .b = static_cast<std::uint32_t>(index),
                 .c = add_operands({failure, delay})});
  for (const Test& test : tests) aim(test, false, emitter_.here());
  emitter_.forget_since(mark);
}

/// In the order in which they were made, which lets a front end put the likeliest first.
std::vector<Term> BlockCompiler::conjuncts(Term condition) const {
  std::vector<Term> parts{condition};
  for (std::size_t index = 0; index < parts.size() && parts.size() < most_conjuncts;) {
    const ir::Node& node = terms_[parts[index]];
    if (node.op == Op::bit_and) {
      parts[index] = node.args[0];
      parts.push_back(node.args[1]);
    } else {
      ++index;
    }
  }
  std::ranges::sort(parts);
  return parts;
}

void BlockCompiler::compile_branch(ir::LocationId from) {
  const std::vector<ir::Edge>& edges = system_.locations[from].edges;
  const auto negates = [&](Term a, Term b) { return terms_[a].op == Op::bit_not && terms_[a].args[0] == b; };
  const bool is_two_way =
      edges.size() == 2 && (negates(edges[0].guard, edges[1].guard) || negates(edges[1].guard, edges[0].guard));
  std::vector<Test> tests;
  std::vector<std::size_t> marks;
  for (std::size_t index = 0; index < (is_two_way ? 1 : edges.size()); ++index) {
    tests.push_back(emit_test(edges[index].guard));
    aim(tests.back(), false, emitter_.here());
    marks.push_back(emitter_.mark());
  }
  std::vector<std::uint32_t> operands(2 * edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) operands[index] = emitter_.compute(edges[index].guard);
  const std::uint32_t listed = add_operands(operands);
  emitter_.emit({.opcode = Opcode::fork, .b = static_cast<std::uint32_t>(edges.size()), .c = listed});
  // An edge may rely on what was computed up to its own test, so the last comes first.
  for (std::size_t index = edges.size(); index-- > 0;) {
    const std::size_t test = is_two_way ? 0 : index;
    emitter_.forget_since(marks[test]);
    aim(tests[test], test == index, emitter_.here());
    code_.operands_[listed + edges.size() + index] = emitter_.here();
    compile_edge(from, edges[index], code_.options_.counts_edges);
  }
}

void BlockCompiler::compile_edge(ir::LocationId from, const ir::Edge& edge, bool is_counted) {
  std::vector<CostPart> cost_parts;
  const std::uint32_t fixed_cost = split_cost(edge.cost, cost_parts);
  std::vector<Term> roots = inputs_of(edge.assignments);
  for (const CostPart& part : cost_parts) roots.push_back(part.term);
  roots.insert(roots.end(), edge.effect.operands.begin(), edge.effect.operands.end());
  roots.push_back(edge.computed_target);
  emitter_.compute(roots);

  // Nothing has changed up to here, and no branch follows. Native code relies on both.
  const auto exit = static_cast<std::uint32_t>(code_.exits_.size());
  if (is_counted) emitter_.emit({.opcode = Opcode::count, .a = static_cast<std::uint32_t>(exit % coverage_size)});
  for (const auto& [term, factor] : cost_parts) {
    emitter_.emit(
        {.opcode = Opcode::add_cost, .a = emitter_.register_of(term), .b = emitter_.register_of_word(factor)});
  }
  std::vector<std::uint32_t> operands;
  std::ranges::transform(edge.effect.operands, std::back_inserter(operands), [&](Term term) { return kept(term); });
  const Register address = edge.computed_target ? kept(edge.computed_target) : emitter_.register_of_word(0);
  compile_assignments(edge.assignments);

  code_.exits_.push_back({from, &edge});
  if (edge.effect) emitter_.emit({.opcode = Opcode::effect, .b = exit, .c = add_operands(operands)});
  if (edge.transfer == ir::Transfer::jump && !edge.computed_target) {
    emitter_.emit({.opcode = Opcode::go, .d = ir::no_id, .a = fixed_cost, .b = edge.target, .c = exit});
  } else {
    emitter_.emit({.opcode = Opcode::transfer, .d = add_operands({address}), .a = fixed_cost, .b = address, .c = exit});
  }
}

/// Gives the constant part. A sum is only taken apart if no part can be negative or large.
std::uint32_t BlockCompiler::split_cost(Term cost, std::vector<CostPart>& parts) const {
  constexpr ir::Word small = ir::Word{1} << 24U;
  const auto is_small = [&](Term term) { return terms_.bounds(term).greatest() < small; };
  ir::Word fixed = 0;
  for (std::vector<Term> work{cost}; cost && !work.empty();) {
    const Term term = work.back();
    work.pop_back();
    const ir::Node& node = terms_[term];
    const bool has_small_operands = is_small(term) && std::ranges::all_of(node.operands(), is_small);
    if (has_small_operands && node.op == Op::constant) {
      fixed += node.value;
    } else if (has_small_operands && node.op == Op::add && work.size() + parts.size() < most_ordered_assignments) {
      work.insert(work.end(), {node.args[0], node.args[1]});
    } else if (has_small_operands && node.op == Op::mul && terms_.is_constant(node.args[1])) {
      parts.push_back({node.args[0], terms_[node.args[1]].value});
    } else {
      parts.push_back({term, 1});
    }
  }
  return static_cast<std::uint32_t>(fixed);
}

bool BlockCompiler::is_updated_in_place(const ir::Assignment& assignment) const {
  Term array = assignment.value;
  while (terms_[array].op == Op::write) array = terms_[array].args[0];
  return terms_.sort(array).is_array() && array == system_.term(assignment.variable);
}

/// Whether the last instruction of a value can write straight to the variable. Loads must precede the edge's stores.
bool BlockCompiler::is_computed_in_place(Term value) const {
  const ir::Node& node = terms_[value];
  return node.op < Op::ite && node.op != Op::zext && !terms_.sort(node.args[0]).is_array();
}

std::vector<Term> BlockCompiler::inputs_of(const std::vector<ir::Assignment>& assignments) const {
  std::vector<Term> inputs;
  for (const ir::Assignment& assignment : assignments) {
    if (is_updated_in_place(assignment)) {
      for (const auto& [index, element] : ir::StoreChain{terms_, assignment.value}.stores) {
        inputs.insert(inputs.end(), {emitter_.index_input(index), element});
      }
    } else if (!emitter_.is_computed(assignment.value) && is_computed_in_place(assignment.value)) {
      std::ranges::copy(terms_[assignment.value].operands(), std::back_inserter(inputs));
    } else {
      inputs.push_back(assignment.value);
    }
  }
  return inputs;
}

void BlockCompiler::compile_assignments(const std::vector<ir::Assignment>& assignments) {
  std::vector<Instruction> on_arrays;
  std::vector<Instruction> on_words;
  for (const ir::Assignment& assignment : assignments) {
    const auto [variable, value] = assignment;
    if (is_updated_in_place(assignment)) {
      for (const auto& [index, element] : ir::StoreChain{terms_, value}.stores) {
        on_arrays.push_back(emitter_.store(code_.array_of(variable), index, element));
      }
    } else if (terms_.sort(value).is_array()) {
      on_arrays.push_back({.opcode = Opcode::copy_array, .d = code_.array_of(variable), .a = kept(value)});
    } else if (emitter_.is_computed(value)) {
      on_words.push_back({.opcode = Opcode::move, .d = variable, .a = emitter_.register_of(value)});
    } else {
      on_words.push_back(emitter_.instruction_for(value, variable));
    }
  }
  for (const Instruction& instruction : on_arrays) emitter_.emit(instruction);
  assign_simultaneously(std::move(on_words));
}

/// An assignment waits until no other needs the old value. One in a cycle puts its result aside and moves it in last.
void BlockCompiler::assign_simultaneously(std::vector<Instruction> pending) {
  std::vector<Instruction> last;
  while (!pending.empty()) {
    const auto is_free = [&](const Instruction& candidate) {
      return std::ranges::none_of(
          pending, [&](const Instruction& other) { return &other != &candidate && reads(other, candidate.d); });
    };
    auto next = pending.size() <= most_ordered_assignments ? std::ranges::find_if(pending, is_free) : pending.end();
    if (next == pending.end()) {
      --next;
      const Register aside = emitter_.new_temporary();
      last.push_back({.opcode = Opcode::move, .d = std::exchange(next->d, aside), .a = aside});
    }
    emitter_.emit(*next);
    pending.erase(next);
  }
  for (const Instruction& instruction : last) emitter_.emit(instruction);
}

Register BlockCompiler::kept(Term term) {
  const bool is_array = terms_.sort(term).is_array();
  const Register source = emitter_.register_of(term);
  if (source >= (is_array ? code_.array_variables_.size() : system_.variables.size())) return source;
  const Register copy = emitter_.new_temporary(is_array);
  emitter_.emit({.opcode = is_array ? Opcode::copy_array : Opcode::move, .d = copy, .a = source});
  return copy;
}

BlockCompiler::Test BlockCompiler::emit_test(Term condition) {
  const bool is_negated = terms_[condition].op == Op::bit_not;
  if (is_negated) condition = terms_[condition].args[0];
  const ir::Node& node = terms_[condition];
  if ((node.op == Op::eq || node.op == Op::ult) && terms_.sort(node.args[0]).is_word()) {
    emitter_.compute(node.operands());
    return {emitter_.emit({.opcode = node.op == Op::eq ? Opcode::branch_eq : Opcode::branch_ult,
                           .a = emitter_.register_of(node.args[0]),
                           .b = emitter_.register_of(node.args[1])}),
            is_negated};
  }
  const Register truth = emitter_.compute(condition);
  return {emitter_.emit({.opcode = Opcode::branch_eq, .a = truth, .b = emitter_.register_of_word(1)}), is_negated};
}

void BlockCompiler::aim(Test test, bool outcome, std::uint32_t target) {
  Instruction& branch = code_.instructions_[test.at];
  (outcome != test.is_negated ? branch.d : branch.c) = target;
}

std::uint32_t BlockCompiler::add_operands(const std::vector<std::uint32_t>& operands) {
  code_.operands_.insert(code_.operands_.end(), operands.begin(), operands.end());
  return static_cast<std::uint32_t>(code_.operands_.size() - operands.size());
}

void BlockCompiler::compile_initialisation() {
  std::vector<bool> is_done(system_.variables.size());
  std::vector<ir::VariableId> work;
  for (ir::VariableId first = 0; first < is_done.size(); ++first) {
    for (work = {first}; !work.empty();) {
      const ir::VariableId variable = work.back();
      const Term initial = system_.variables[variable].initial;
      if (!is_done[variable] && initial && !terms_.is_constant(initial)) {
        for (const Term leaf : ir::leaves(terms_, {&initial, 1})) {
          if (!is_done[terms_[leaf].value]) work.push_back(static_cast<ir::VariableId>(terms_[leaf].value));
        }
      }
      if (work.back() != variable) continue;
      if (!is_done[variable] && initial) initialise(variable);
      is_done[variable] = true;
      work.pop_back();
    }
  }
  emitter_.emit({.opcode = Opcode::fork});
}

void BlockCompiler::initialise(ir::VariableId variable) {
  const Term initial = system_.variables[variable].initial;
  if (!terms_.sort(initial).is_array()) {
    emitter_.emit({.opcode = Opcode::move, .d = variable, .a = emitter_.compute(initial)});
    return;
  }
  const ir::StoreChain chain{terms_, initial};
  emitter_.emit({.opcode = Opcode::copy_array, .d = code_.array_of(variable), .a = emitter_.compute(chain.base)});
  for (const auto& [index, element] : chain.stores) {
    emitter_.compute(std::array{emitter_.index_input(index), element});
    emitter_.emit(emitter_.store(code_.array_of(variable), index, element));
  }
}

}  // namespace brainscan::checkers

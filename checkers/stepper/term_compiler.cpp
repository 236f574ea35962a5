#include "checkers/stepper/term_compiler.hpp"

#include <algorithm>

#include "checkers/stepper/page_cache.hpp"
#include "ir/walk.hpp"

namespace brainscan::checkers {

using ir::Op;
using ir::Term;

/// Puts each term into the innermost arm that holds all its uses. Region 0 is the code that always runs.
struct TermCompiler::Schedule {
  struct Region {
    std::uint32_t parent = 0;
    std::uint32_t depth = 0;
    std::size_t size = 0;     ///< With the regions inside it.
    std::vector<Term> terms;  ///< Users first.
  };
  struct Placement {
    std::uint32_t region = ir::no_id;
    std::uint32_t then_region = 0;  ///< For an `ite`. The other arm's is the next one.
  };

  static constexpr std::uint32_t deepest = 100;

  Schedule(const TermCompiler& compiler, std::span<const Term> roots) {
    std::vector<Term> order;
    for (const Term root : roots) {
      if (root && !compiler.is_computed(root) && placements.try_emplace(root, Placement{0}).second)
        order.push_back(root);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const Term input : compiler.inputs(order[next])) {
        if (input && !compiler.is_computed(input) && placements.try_emplace(input).second) order.push_back(input);
      }
    }
    std::ranges::sort(order, std::greater{});
    for (const Term term : order) place(compiler, term);
    for (std::size_t region = regions.size() - 1; region > 0; --region)
      regions[regions[region].parent].size += regions[region].size;
  }

  void place(const TermCompiler& compiler, Term term) {
    const std::uint32_t region = placements[term].region;
    regions[region].terms.push_back(term);
    ++regions[region].size;
    std::array<std::uint32_t, 3> used_in{region, region, region};
    if (compiler.terms_[term].op == Op::ite && regions[region].depth < deepest) {
      used_in[1] = placements[term].then_region = static_cast<std::uint32_t>(regions.size());
      used_in[2] = used_in[1] + 1;
      regions.insert(regions.end(), 2, {region, regions[region].depth + 1});
    }
    const std::array<Term, 3> inputs = compiler.inputs(term);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const auto input = placements.find(inputs[index]);
      if (input != placements.end()) input.value().region = common_region(input->second.region, used_in[index]);
    }
  }

  [[nodiscard]] std::uint32_t common_region(std::uint32_t a, std::uint32_t b) const {
    while (a != ir::no_id && a != b) {
      std::uint32_t& deeper = regions[a].depth > regions[b].depth ? a : b;
      deeper = regions[deeper].parent;
    }
    return b;
  }

  std::vector<Region> regions{1};
  tsl::robin_map<Term, Placement> placements{16};
};

void TermCompiler::compute(std::span<const Term> roots) {
  if (std::ranges::all_of(roots, [&](Term root) { return !root || is_computed(root); })) return;
  emit_region(Schedule{*this, roots}, 0);
}

Register TermCompiler::compute(Term root) {
  compute({&root, 1});
  return register_of(root);
}

void TermCompiler::emit_region(const Schedule& schedule, std::uint32_t region) {
  const std::vector<Term>& terms = schedule.regions[region].terms;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    const std::size_t before_arms = mark();
    if (const std::uint32_t then_region = schedule.placements.at(*term).then_region; then_region != 0) {
      emit_arm(schedule, then_region, terms_[*term].args[0], true);
      emit_arm(schedule, then_region + 1, terms_[*term].args[0], false);
    }
    emit_term(*term);
    computed_.pop_back();
    forget_since(before_arms);
    computed_.push_back(*term);
  }
}

void TermCompiler::emit_arm(const Schedule& schedule, std::uint32_t region, Term condition, bool is_then) {
  // A branch costs as much as an operation, and may be mispredicted.
  const std::vector<Term>& terms = schedule.regions[region].terms;
  const bool is_cheap = schedule.regions[region].size < 3 && (terms.empty() || terms_.sort(terms.front()).is_word());
  if (is_cheap) return emit_region(schedule, region);
  const std::uint32_t branch =
      emit({.opcode = Opcode::branch_eq, .a = register_of(condition), .b = register_of_word(is_then ? 0 : 1)});
  emit_region(schedule, region);
  code_.instructions_[branch].d = here();
  code_.instructions_[branch].c = branch + 1;
}

void TermCompiler::emit_term(Term term) {
  const ir::Node& node = terms_[term];
  const bool is_free = node.op == Op::zext && code_.options_.is_concrete;
  const Register destination = is_free ? register_of(node.args[0]) : new_temporary(node.sort.is_array());
  if (node.op == Op::write) {
    emit({.opcode = Opcode::copy_array, .d = destination, .a = register_of(node.args[0])});
    emit(store(destination, node.args[1], node.args[2]));
  } else if (!is_free) {
    emit(instruction_for(term, destination));
  }
  code_.held_in_[term.id] = destination;
  computed_.push_back(term);
}

Term TermCompiler::index_input(Term index) const {
  const Term base = terms_.displaced(index).base;
  return base ? base : index;
}

std::array<Term, 3> TermCompiler::inputs(Term term) const {
  std::array<Term, 3> inputs = terms_[term].args;
  if (terms_[term].op == Op::read || terms_[term].op == Op::write) inputs[1] = index_input(inputs[1]);
  return inputs;
}

Instruction TermCompiler::instruction_for(Term term, Register destination) {
  const ir::Node& node = terms_[term];
  if (node.op == Op::read) {
    Instruction load = access(Opcode::load, Opcode::uncached_load, register_of(node.args[0]), node.args[1]);
    load.d = destination;
    return load;
  }
  const auto input = [&](std::size_t index) {
    return node.args[index] ? register_of(node.args[index]) : register_of_word(0);
  };
  const ir::Operation operation = terms_.operation(term);
  Instruction instruction{static_cast<Opcode>(node.op),
                          static_cast<std::uint8_t>(operation.width),
                          static_cast<std::uint8_t>(operation.operand_width),
                          static_cast<std::uint8_t>(operation.low_bit),
                          destination,
                          input(0),
                          input(1),
                          input(2),
                          term};
  if (node.sort.is_array()) {
    instruction.opcode = node.op == Op::fill ? Opcode::fill_array : Opcode::choose_array;
  } else if (terms_.sort(node.args[0]).is_array()) {
    instruction.opcode = Opcode::equal_arrays;
  } else if (std::max(operation.width, operation.operand_width) > ir::word_width) {
    instruction.opcode = Opcode::wide;
  }
  return instruction;
}

Instruction TermCompiler::store(Register array, Term index, Term element) {
  Instruction instruction = access(Opcode::store, Opcode::uncached_store, array, index);
  instruction.d = register_of(element);
  return instruction;
}

Instruction TermCompiler::access(Opcode cached, Opcode uncached, Register array, Term index) {
  const Term base = index_input(index);
  const bool is_cached =
      array < std::min(PageCache::arrays, code_.array_variables_.size()) && terms_.sort(index).is_word();
  return {.opcode = is_cached ? cached : uncached,
          .width = static_cast<std::uint8_t>(std::min(terms_.width(index), ir::word_width)),
          .a = register_of(base),
          .b = register_of_word(base == index ? 0 : terms_.displaced(index).offset),
          .c = array};
}

Register TermCompiler::register_of(Term term) {
  Register& held_in = code_.held_in_[term.id];
  if (held_in == ir::no_id) {
    const auto word = code_.options_.uses_concreteness ? terms_.word(term) : std::nullopt;
    held_in = word ? register_of_word(*word) : add_constant(term, 0);
  }
  return held_in;
}

Register TermCompiler::register_of_word(ir::Word word) {
  const auto [entry, is_new] = code_.word_registers_.try_emplace(word);
  if (is_new) entry->second = add_constant({}, word);
  return entry->second;
}

Register TermCompiler::add_constant(Term term, ir::Word word) {
  code_.constants_.push_back({static_cast<Register>(code_.registers_++), term, word});
  return code_.constants_.back().destination;
}

Register TermCompiler::new_temporary(bool is_array) {
  if (is_array) return static_cast<Register>(code_.array_registers_++);
  if (temporaries_used_ == code_.temporaries_.size())
    code_.temporaries_.push_back(static_cast<Register>(code_.registers_++));
  return code_.temporaries_[temporaries_used_++];
}

void TermCompiler::forget_since(std::size_t mark) {
  for (; computed_.size() > mark; computed_.pop_back()) code_.held_in_[computed_.back().id] = ir::no_id;
}

std::uint32_t TermCompiler::emit(const Instruction& instruction) {
  code_.instructions_.push_back(instruction);
  return here() - 1;
}

}  // namespace brainscan::checkers

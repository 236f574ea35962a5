#pragma once

#include <span>

#include "checkers/stepper/code.hpp"

namespace brainscan::checkers {

/// Emits the instructions that compute terms, each at most once along any path through a location's code.
class TermCompiler {
 public:
  explicit TermCompiler(Code& code) : code_(code), terms_(code.system_->terms) {}
  TermCompiler(const TermCompiler&) = delete;
  ~TermCompiler() { forget_since(0); }

  /// What only one arm of an `ite` needs is skipped at run time when the condition is concrete and picks the other.
  void compute(std::span<const ir::Term> roots);
  Register compute(ir::Term root);
  /// For a term that has been computed, a variable or a constant.
  Register register_of(ir::Term term);
  [[nodiscard]] bool is_computed(ir::Term term) const {
    return code_.held_in_[term.id] != ir::no_id || terms_.is_constant(term);
  }
  Register register_of_word(ir::Word word);
  Register new_temporary(bool is_array = false);

  /// The terms that the instruction for `term` reads. An index counts without its constant offset.
  [[nodiscard]] std::array<ir::Term, 3> inputs(ir::Term term) const;
  [[nodiscard]] ir::Term index_input(ir::Term index) const;
  /// These expect their inputs to be computed.
  Instruction instruction_for(ir::Term term, Register destination);
  Instruction store(Register array, ir::Term index, ir::Term element);

  /// Code that may be skipped lies between these two: later code must not rely on what it computes.
  [[nodiscard]] std::size_t mark() const { return computed_.size(); }
  void forget_since(std::size_t mark);

  std::uint32_t emit(const Instruction& instruction);
  [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(code_.instructions_.size()); }

 private:
  struct Schedule;

  void emit_region(const Schedule& schedule, std::uint32_t region);
  void emit_arm(const Schedule& schedule, std::uint32_t region, ir::Term condition, bool is_then);
  void emit_term(ir::Term term);
  Instruction access(Opcode cached, Opcode uncached, Register array, ir::Term index);
  Register add_constant(ir::Term term, ir::Word word);

  Code& code_;
  const ir::Terms& terms_;
  std::vector<ir::Term> computed_;
  std::size_t temporaries_used_ = 0;
};

}  // namespace brainscan::checkers

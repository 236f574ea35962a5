#pragma once

#include "checkers/stepper/term_compiler.hpp"

namespace brainscan::checkers {

/// Compiles one location: its sites, the choice of an edge, and each edge.
class BlockCompiler {
 public:
  explicit BlockCompiler(Code& code) : code_(code), system_(*code.system_), terms_(system_.terms), emitter_(code) {}

  void compile(ir::LocationId from);
  void compile_initialisation();

 private:
  /// A branch whose targets are not known yet.
  struct Test {
    std::uint32_t at;
    bool is_negated;
  };
  struct CostPart {
    ir::Term term;
    ir::Word factor;
  };

  std::size_t compile_site_group(const ir::Location& location, std::size_t first);
  void compile_site(const ir::Location& location, std::size_t index);
  void compile_branch(ir::LocationId from);
  void compile_edge(ir::LocationId from, const ir::Edge& edge, bool is_counted);
  void compile_assignments(const std::vector<ir::Assignment>& assignments);
  void assign_simultaneously(std::vector<Instruction> pending);
  void initialise(ir::VariableId variable);

  [[nodiscard]] std::vector<ir::Term> conjuncts(ir::Term condition) const;
  [[nodiscard]] std::vector<ir::Term> inputs_of(const std::vector<ir::Assignment>& assignments) const;
  [[nodiscard]] bool is_updated_in_place(const ir::Assignment& assignment) const;
  [[nodiscard]] bool is_computed_in_place(ir::Term value) const;
  std::uint32_t split_cost(ir::Term cost, std::vector<CostPart>& parts) const;
  /// A register with the term's present value that no assignment overwrites.
  Register kept(ir::Term term);
  Test emit_test(ir::Term condition);
  void aim(Test test, bool outcome, std::uint32_t target);
  std::uint32_t add_operands(const std::vector<std::uint32_t>& operands);

  Code& code_;
  const ir::System& system_;
  const ir::Terms& terms_;
  TermCompiler emitter_;
};

}  // namespace brainscan::checkers

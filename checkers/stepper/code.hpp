#pragma once

#include <tsl/robin_map.h>

#include <algorithm>
#include <vector>

#include "checkers/stepper/instruction.hpp"

namespace brainscan::checkers {

inline constexpr std::size_t coverage_size = 4096;

struct CodeOptions {
  bool counts_edges = false;
  /// Without this, even constants have shadows, so that every operation goes to the domain.
  bool uses_concreteness = true;
  /// The stepper turns to native code once it has taken this many edges.
  std::uint64_t edges_before_native_code = 100'000;
  /// Values are bare words, so a zero extension needs no instruction. The stepper sets this.
  bool is_concrete = false;
};

/// A system as flat register code. Each location is compiled when a run first gets there.
class Code {
 public:
  struct Exit {
    ir::LocationId from;
    const ir::Edge* edge;
  };
  struct Constant {
    Register destination;
    ir::Term term;  ///< "No term" if it is the bare `word`.
    ir::Word word;
  };

  Code(const ir::System& system, CodeOptions options);

  /// Where a location's code starts. Compiling it may add instructions, registers and constants.
  std::uint32_t start_of(ir::LocationId location) {
    return starts_[location] != ir::no_id ? starts_[location] : compile(location);
  }
  /// `no_id` if it has not been compiled.
  [[nodiscard]] std::uint32_t compiled_start_of(ir::LocationId location) const { return starts_[location]; }
  [[nodiscard]] std::uint32_t end_of(ir::LocationId location) const {
    return *std::ranges::upper_bound(ends_, starts_[location]);
  }
  /// Code that gives the variables their initial values, and then ends. Those without one must be set before.
  std::uint32_t compile_initialisation();
  /// `no_id` if the address leads nowhere.
  ir::LocationId location_at(ir::Word address);

  [[nodiscard]] Instruction* instructions() { return instructions_.data(); }
  [[nodiscard]] const Exit& exit(std::uint32_t index) const { return exits_[index]; }
  [[nodiscard]] std::size_t exits() const { return exits_.size(); }
  [[nodiscard]] std::uint32_t operand(std::size_t index) const { return operands_[index]; }
  [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }
  [[nodiscard]] std::size_t registers() const { return registers_; }
  [[nodiscard]] bool is_variable(Register some) const { return some < system_->variables.size(); }
  [[nodiscard]] std::size_t array_registers() const { return array_registers_; }
  [[nodiscard]] const CodeOptions& options() const { return options_; }

  /// An array variable's place in `State::arrays`, and the other way round.
  [[nodiscard]] std::uint32_t array_of(ir::VariableId variable) const { return array_of_[variable]; }
  [[nodiscard]] const std::vector<ir::VariableId>& array_variables() const { return array_variables_; }

 private:
  friend class TermCompiler;
  friend class BlockCompiler;

  std::uint32_t compile(ir::LocationId location);

  const ir::System* system_;
  CodeOptions options_;
  std::vector<Instruction> instructions_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;  ///< Of the locations, in the order in which they were compiled.
  std::vector<Exit> exits_;
  std::vector<std::uint32_t> operands_;
  std::vector<Constant> constants_;
  std::vector<std::uint32_t> array_of_;
  std::vector<ir::VariableId> array_variables_;
  tsl::robin_map<ir::Word, ir::LocationId, std::hash<ir::Word>, std::equal_to<>,
                 std::allocator<std::pair<ir::Word, ir::LocationId>>, false, tsl::rh::prime_growth_policy>
      known_addresses_;
  std::size_t registers_;
  std::size_t array_registers_ = 0;

  // Kept between locations.
  /// For each term, the register that holds it at the end of the code so far, or `no_id`.
  std::vector<Register> held_in_;
  std::map<ir::Word, Register> word_registers_;
  std::vector<Register> temporaries_;  ///< Every location uses the same ones.
};

}  // namespace brainscan::checkers

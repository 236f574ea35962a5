#pragma once

#include <optional>
#include <span>

#include "checkers/stepper/code.hpp"

namespace brainscan::checkers {

/// Decides, for the code of one location, which instructions native code leaves to the stepper, and which temporaries
/// it keeps in the processor's registers. These are assigned by Poletto and Sarkar's linear scan, which is exact here
/// because jumps within a location only go forwards.
class NativePlan {
 public:
  struct Temporary {
    Register slot;
    std::size_t written_at = 0;
    std::size_t last_read_at = 0;
    std::optional<std::size_t> host;  ///< Its number among the processor's registers that are free for temporaries.
  };

  NativePlan() = default;
  /// A result may get the processor's register of the operand `a`, if no other operand has it.
  NativePlan(const Code& code, std::span<const Instruction> instructions, std::size_t host_registers);

  /// Whether native code cannot do the instruction, or one that follows it without a branch.
  [[nodiscard]] bool is_cold(std::size_t at) const { return is_cold_[at]; }
  [[nodiscard]] std::optional<std::size_t> host_of(Register slot) const;
  /// In the order in which they are written. Cold instructions count neither as writing nor as reading.
  [[nodiscard]] const std::vector<Temporary>& temporaries() const { return temporaries_; }

 private:
  void find_temporaries(const Code& code, std::span<const Instruction> instructions);
  void assign_hosts(std::span<const Instruction> instructions, std::size_t host_registers);

  std::vector<bool> is_cold_;
  std::vector<Temporary> temporaries_;
  tsl::robin_map<Register, std::size_t> numbers_;
};

}  // namespace brainscan::checkers

#pragma once

#include <array>

#include "frontends/front_end.hpp"
#include "frontends/riscu/listing.hpp"
#include "frontends/riscu/memory_map.hpp"

namespace brainscan::frontends::riscu {

struct InitialStack;

/// A fault that holds if any of these does. Each becomes a site of its own, because sites are cheap to test, and to
/// drop where they repeat, when each is a conjunction whose first comparison is nearly always false.
using Failures = std::array<ir::Term, 3>;

/// The state of a running program as variables of a system: registers, memory and the program break.
class Machine {
 public:
  /// Adds the variables to `system`, which must outlive the machine. Throws SourceError if no room is left for a stack.
  Machine(ir::System& system, const Image& image, const Listing& listing, const Source& source);

  [[nodiscard]] ir::Width width() const { return width_; }
  [[nodiscard]] const MemoryMap& map() const { return map_; }
  [[nodiscard]] const Platform& platform() const { return *map_.platform; }
  [[nodiscard]] ir::Term word(ir::Word value) const { return terms_->constant(value, width_); }

  /// Only the registers that the program uses have variables, and `zero` has none.
  [[nodiscard]] ir::VariableId variable(Register number) const { return registers_[number]; }
  [[nodiscard]] ir::Term value(Register number) const { return values_[number]; }
  [[nodiscard]] ir::VariableId memory() const { return memory_; }
  [[nodiscard]] ir::VariableId program_break() const { return break_; }
  /// The lowest address of the stack.
  [[nodiscard]] ir::Term stack_floor() const { return stack_floor_; }

  /// The `bits` bits at an address. If it `is_aligned`, to them or to a word of memory, the term is far simpler.
  [[nodiscard]] ir::Term load(ir::Term address, ir::Width bits, bool is_aligned = true) const;
  /// The memory with `value` at an address.
  [[nodiscard]] ir::Term stored(ir::Term address, ir::Term value, bool is_aligned = true) const;
  /// Whether `offset(base)` is no multiple of `alignment`.
  [[nodiscard]] ir::Term is_misaligned(Register base, std::int64_t offset, ir::Word alignment) const;

  [[nodiscard]] ir::Term is_outside(ir::Term address, Range range) const;
  /// Whether a load or store of `bits` bits at `offset(base)` is unaligned or touches memory that is not the program's.
  [[nodiscard]] Failures bad_access(Register base, std::int64_t offset, ir::Width bits, Access access) const;
  /// Whether any of the `length` bytes from `address` is not the program's.
  [[nodiscard]] ir::Term bad_buffer(ir::Term address, ir::Term length, Access access) const;

  /// Whether moving `sp` to this address makes the stack grow below the break.
  [[nodiscard]] ir::Term overflows_stack(ir::Term new_sp) const;

 private:
  void add_registers(const Listing& listing, const Image& image, const InitialStack& stack);
  void add_memory(const Image& image, const Segment& stack);
  [[nodiscard]] ir::Term index_of(ir::Term address) const;
  [[nodiscard]] ir::Term bit_offset_of(ir::Term address) const;
  [[nodiscard]] ir::Term is_outside_data(ir::Term address, ir::Word size, Access access) const;
  [[nodiscard]] ir::Term written(ir::Term memory, ir::Term address, ir::Term value) const;

  ir::System* system_;
  ir::Terms* terms_;
  ir::Width width_;
  MemoryMap map_;
  std::array<ir::VariableId, register_count> registers_{};
  std::array<ir::Term, register_count> values_;
  ir::VariableId memory_ = ir::no_id, break_ = ir::no_id;
  ir::Term stack_floor_;
};

}  // namespace brainscan::frontends::riscu

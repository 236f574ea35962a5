#pragma once

#include <span>
#include <string_view>

#include "frontends/riscu/instruction_set.hpp"

// What a program runs on: Linux, or one of the simulators that courses use. The simulators' facts are from the source
// of RARS (github.com/TheThirdOne/rars) and of Venus (github.com/ThaumicMekanism/venusbackend), with default settings.
namespace brainscan::frontends::riscu {

/// Something that `ecall` can ask for.
struct SystemCall {
  enum class Kind : std::uint8_t {
    exit,
    exit_with_zero,
    read,
    write,
    openat,
    brk,
    sbrk,
    sleep,
    print_signed,
    print_unsigned,
    print_hex,
    print_binary,
    print_character,
    print_string,
    read_integer,
    read_character,
    read_string,
    not_modelled,
  };

  ir::Word number = 0;
  std::string_view name;
  Kind kind = Kind::not_modelled;

  [[nodiscard]] constexpr bool returns() const { return kind != Kind::exit && kind != Kind::exit_with_zero; }
};

struct Platform {
  enum class Kind : std::uint8_t { kernel, rars, venus };

  Kind kind = Kind::kernel;
  std::string_view name;   ///< As given to --machine.
  std::string_view title;  ///< As written in a sentence.
  std::span<const SystemCall> calls;
  Register call_register = registers::a7;  ///< Holds the number of a system call.
  Register first_argument = registers::a0;
  ir::Word code_start = 0;
  /// Only simulators fix these. The stack pointer is that of a program without arguments.
  ir::Word data_start = 0, heap_start = 0, global_pointer = 0, stack_pointer = 0;

  [[nodiscard]] constexpr bool is_simulator() const { return kind != Kind::kernel; }
  [[nodiscard]] constexpr bool is_rars() const { return kind == Kind::rars; }
  [[nodiscard]] constexpr bool is_venus() const { return kind == Kind::venus; }
  /// Null if there is none.
  [[nodiscard]] const SystemCall* call_numbered(ir::Word number) const;
};

namespace platforms {
extern const Platform linux_kernel, rars, venus;
}  // namespace platforms

/// Throws SourceError if there is none.
[[nodiscard]] const Platform& platform_named(std::string_view name);

}  // namespace brainscan::frontends::riscu

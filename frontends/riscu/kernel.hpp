#pragma once

#include "frontends/riscu/console.hpp"
#include "frontends/riscu/system_call_sets.hpp"

namespace brainscan::frontends::riscu {

/// The meaning of `ecall`. As in rotor, a system call is one step, except that `read` takes one for each byte.
class Kernel {
 public:
  /// The first four must outlive the kernel. `calls` are all that the program can make.
  Kernel(ir::System& system, const Machine& machine, const Source& source, ir::Origin& origin, SystemCallSet calls);

  /// Adds the sites and edges of the `ecall` at `at`, which makes one of `calls`. `next` may be `no_id`.
  void add_ecall(ir::LocationId at, ir::LocationId next, SystemCallSet calls);

 private:
  /// The `ecall` being added. Its system calls share one check of each kind.
  struct Ecall {
    ir::LocationId at = ir::no_id, next = ir::no_id;
    ir::CheckId memory_check = ir::no_id, exit_check = ir::no_id;
  };

  void add_call(Ecall& ecall, ir::Term guard, SystemCall::Kind kind);
  void add_exit(Ecall& ecall, ir::Term guard, ir::Term code);
  void add_read(Ecall& ecall, ir::Term guard);
  void add_write(Ecall& ecall, ir::Term guard);
  void add_openat(Ecall& ecall, ir::Term guard);
  void add_brk(const Ecall& ecall, ir::Term guard);
  void add_sbrk(Ecall& ecall, ir::Term guard);
  void add_console_call(Ecall& ecall, ir::Term guard, SystemCall::Kind kind);
  /// Adds the last edge of a call with an effect. If that fails in a live run, `a0` says so instead.
  void add_result(const Ecall& ecall, ir::LocationId from, ir::Edge edge);

  ir::CheckId check_of(const Ecall& ecall, std::string_view kind, ir::CheckId& check);
  void check_buffer(Ecall& ecall, ir::Term guard, Access access);
  ir::LocationId add_inner_location(const Ecall& ecall);
  ir::VariableId add_hidden(std::string name, ir::Word initial, bool is_register);

  ir::System* system_;
  ir::Terms* terms_;
  const Machine* machine_;
  const Source* source_;
  ir::Origin* origin_;
  ByteInput input_;
  Console console_;
  /// What each `ecall` would otherwise make again.
  std::array<ir::Term, 2> bad_buffers_;
  ir::VariableId next_descriptor_ = ir::no_id, name_cursor_ = ir::no_id, error_ = ir::no_id;
};

}  // namespace brainscan::frontends::riscu

#pragma once

#include "frontends/cstar/lowering/emitter.hpp"

namespace brainscan::frontends::cstar {

/// Types expressions and turns them into terms on the emitter's stack.
class Expressions {
 public:
  explicit Expressions(Emitter& emitter) : out_(emitter), terms_(emitter.terms), types_(emitter.unit.program.types) {}

  /// Takes the instructions from `number` to `call`, in the order of the code. Throws SourceError.
  void lower(const Instruction& instruction);

  /// What a load or a store at `address` is about, with a warning if it is no pointer.
  Type pointee(const Value& address, ir::Position position);

 private:
  /// An `&&` or `||` whose right operand is under way. If that calls, the operator is a branch, else a guard.
  struct ShortCircuit {
    ir::Term outer_guard;
    ir::LocationId join = ir::no_id;
    ir::VariableId result = ir::no_id;
  };

  struct OpenCall {
    Callee callee;
    std::size_t outer_operands = 0;
    std::size_t outer_floor = 0;
  };

  void push(const Value& value, ir::Position position);
  void push_integer(ir::Term term, Reads reads, ir::Position position);
  /// Under --strict: selfie has seven registers for the operands of one expression or argument.
  void need_registers(std::size_t extra, ir::Position position) const;

  void unary(const Instruction& instruction);
  void dereference(ir::Position position);
  void subscript(ir::Position position);
  void member(const Instruction& instruction);
  void binary(const Instruction& instruction);
  void add_or_subtract(const Instruction& instruction, const Value& left, const Value& right);
  Value displaced(const Value& pointer, const Value& count, bool is_backwards, ir::Position position);
  ir::Term arithmetic(const Instruction& instruction, ir::Term left, ir::Term right);
  void begin_right_operand(const Instruction& instruction);
  void end_right_operand(const Instruction& instruction);
  void begin_call(const Instruction& instruction);
  void end_call(const Instruction& instruction);

  Emitter& out_;
  ir::Terms& terms_;
  const Types& types_;
  std::vector<ShortCircuit> short_circuits_;
  std::vector<OpenCall> calls_;
  std::size_t floor_ = 0;  ///< The operands below the innermost argument.
};

}  // namespace brainscan::frontends::cstar

#pragma once

#include "frontends/c/lowering/emitter.hpp"

// Reads and writes of memory, with their checks.
namespace brainscan::frontends::c {

/// That `length` bytes may be accessed there.
void check_buffer(Emitter& out, const Address& at, ir::Term length, bool is_written, ir::Position position);

[[nodiscard]] Value load(Emitter& out, const Value& place, const Type* type, ir::Position position);

/// Stores the top of the stack, a scalar or a struct, at the place below it, on edges whose last has the cost. It takes
/// the place from the stack, and the value too if `drops_value`.
void store_top(Emitter& out, const Type* type, ir::Position position, ir::Term cost, bool drops_value);

/// Each scalar of the object counts as assigned from now on. Those that were not are zeros.
void mark_assigned(Emitter& out, const Address& object, const Type* type);

/// The three operands of `memset`, `memcpy` or `memmove` are taken from the stack. The length is a multiple of `unit`.
void lower_bulk(Emitter& out, Intrinsic intrinsic, const Type* unit, ir::Position position);

}  // namespace brainscan::frontends::c
